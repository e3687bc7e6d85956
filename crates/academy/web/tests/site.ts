/** A server of its own for each test, with a fresh database. */

import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { test as base, expect, type Page } from "@playwright/test";

export const ROOT = resolve(import.meta.dirname, "../../../..");
const BINARY = process.env.FOREGONE ?? join(ROOT, "target/release/foregone");

export const tripleGame = (name: string): string => readFileSync(join(ROOT, "problems/triple-game", name), "utf8");

export class Site {
  readonly folder = mkdtempSync(join(tmpdir(), "foregone-site-"));
  /** As `http://127.0.0.1:1234`. */
  origin = "";
  warnings = "";
  process?: ChildProcess;

  /** Starts the server, on the port that it had before if it had one. */
  async start(...folders: string[]): Promise<void> {
    const port = this.origin ? new URL(this.origin).port : "0";
    const args = ["serve", ...folders, "--port", port, "--data", "data"];
    const server = spawn(BINARY, args, { cwd: this.folder, env: { ...process.env, TMPDIR: this.folder } });
    this.process = server;
    server.stderr.on("data", (text) => {
      this.warnings += text;
    });
    for await (const line of createInterface(server.stdout)) {
      this.origin = new URL(line).origin;
      return;
    }
    throw new Error(`the server did not start: ${this.warnings}`);
  }

  async kill(): Promise<void> {
    if (this.process?.kill("SIGKILL")) await once(this.process, "exit");
  }

  /** Serves these files as a coach's folder too. */
  async add(files: Record<string, string>): Promise<void> {
    for (const [name, text] of Object.entries(files)) {
      const path = join(this.folder, "coach", name);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, text);
    }
    await this.kill();
    await this.start("coach");
  }

  post(path: string, body: unknown, signal: AbortSignal | null = null): Promise<Response> {
    const headers = { origin: this.origin, "content-type": "application/json" };
    return fetch(this.origin + path, { method: "POST", headers, body: JSON.stringify(body), signal });
  }

  async submit(problem: string, language: string, source: string): Promise<number> {
    const response = await this.post(`/api/problems/${problem}/submissions`, { language, source });
    expect(response.status).toBe(201);
    return (await response.json()).id;
  }

  /** A submission's verdict, or `undefined` if it has none yet. */
  async verdict(id: number): Promise<string | undefined> {
    return (await (await fetch(`${this.origin}/api/submissions/${id}`)).json()).report?.verdict;
  }
}

export const test = base.extend<{ site: Site }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  site: async ({}, use) => {
    const site = new Site();
    await site.start();
    await use(site);
    await site.kill();
    rmSync(site.folder, { recursive: true, maxRetries: 5 });
  },
  baseURL: ({ site }, use) => use(site.origin),
  /** Every test in a browser also shows that no script fails, and that nothing is loaded from elsewhere. */
  page: async ({ page, site }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => request.url().startsWith(site.origin) || faults.push(request.url()));
    await use(page);
    expect(faults).toEqual([]);
  },
});

/** Replaces what is in the editor. */
export async function write(page: Page, text: string): Promise<void> {
  await page.locator(".cm-content").focus();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
}

/** A Kattis package that asks for the sum of two numbers. */
export function sumPackage(folder: string, more: Record<string, string> = {}): Record<string, string> {
  const files = {
    "problem.yaml": "name: Sum\nsource: Club night\n",
    "problem_statement/problem.en.tex":
      "\\problemname{Sum}\nAdd $a$ and $b$.\n\\section*{Input}\nTwo \\emph{integers}.",
    "data/sample/1.in": "1 2\n",
    "data/sample/1.ans": "3\n",
    "data/secret/1.in": "20 22\n",
    "data/secret/1.ans": "42\n",
    ...more,
  };
  return Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]));
}

export const SUM = "print(sum(map(int, input().split())))";
