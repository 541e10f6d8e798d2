import { config } from "zod";

// Import this before any schema. Zod would try eval, which the content security policy reports.
config({ jitless: true });
