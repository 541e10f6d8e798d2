export function downloadPage(): string;
