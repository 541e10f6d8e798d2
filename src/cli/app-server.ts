import { once } from "node:events";
import { createServer, type Server } from "node:http";
import sirv from "sirv";

/** Serves the built app, and nothing else, to this machine alone. */
export async function serveApp(folder: string, port: number): Promise<Server> {
  const files = sirv(folder, {
    // Looks for each file when it is asked for, since an upgrade or a build may replace them.
    dev: true,
    etag: true,
    setHeaders(response, path) {
      const hashed = path.startsWith("/assets/");
      response.setHeader("Cache-Control", hashed ? "max-age=31536000, immutable" : "no-cache");
      response.setHeader("X-Content-Type-Options", "nosniff");
      // The app frames this page, which must never share its origin.
      if (path === "/download.html")
        response.setHeader("Content-Security-Policy", "sandbox allow-scripts");
      else response.setHeader("X-Frame-Options", "DENY");
    },
  });
  // An address may hold a list of thousands of words.
  const server = createServer({ maxHeaderSize: 2 << 20 }, (request, response) => {
    // sirv throws on a malformed range, and the app asks for none.
    delete request.headers.range;
    // Another site could point a name of its own at this address.
    if (!/^(localhost|127\.0\.0\.1)(:\d+)?$/.test(request.headers.host ?? ""))
      response.writeHead(403).end();
    else if (request.method !== "GET" && request.method !== "HEAD") response.writeHead(405).end();
    else files(request, response);
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  return server;
}
