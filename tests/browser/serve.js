// Serves dist/ under a sub-path, and nothing else.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

const prefix = "/course/warpscope/";
const types = { ".html": "text/html", ".js": "text/javascript", ".txt": "text/plain" };

createServer(async (request, response) => {
  const { pathname } = new URL(request.url, "http://localhost");
  if (pathname === "/favicon.ico") return response.writeHead(204).end();
  const file = join("dist", pathname.slice(prefix.length) || "index.html");
  const body = pathname.startsWith(prefix) && (await readFile(file).catch(() => false));
  response.writeHead(body ? 200 : 404, {
    "content-type": types[extname(file)] ?? "application/octet-stream",
  });
  response.end(body || "");
}).listen(Number(process.argv[2]), "127.0.0.1");
