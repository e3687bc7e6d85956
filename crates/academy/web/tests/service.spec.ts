/** The server by itself: being killed, being busy, and being asked by the wrong page. */

import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { get, type IncomingMessage } from "node:http";
import { expect } from "@playwright/test";
import { type Site, SUM, sumPackage, test } from "./site.ts";

const KINDS = [
  [SUM, "AC"],
  ["print(3)", "WA"],
  ["1 / 0", "RTE"],
] as const;

/** Sends submissions all at once, and gives the verdict that each should get, by its id. */
async function submitMany(site: Site, count: number, prefix = ""): Promise<Map<number, string>> {
  const send = async (index: number): Promise<[number, string]> => {
    const [source, verdict] = KINDS[index % KINDS.length] as (typeof KINDS)[number];
    return [await site.submit("sum", "python", prefix + source), verdict];
  };
  return new Map(await Promise.all([...Array(count).keys()].map(send)));
}

/** The ids of a process's children that are still running. */
function children(parent: number | undefined): string[] {
  const threads = readdirSync(`/proc/${parent}/task`);
  const ids = threads.flatMap((id) => readFileSync(`/proc/${parent}/task/${id}/children`, "utf8").split(" "));
  return ids.filter(isRunning);
}

function isRunning(id: string): boolean {
  try {
    return id !== "" && !readFileSync(`/proc/${id}/stat`, "utf8").includes(") Z ");
  } catch {
    return false;
  }
}

test("killing the server during judging loses no acknowledged submission", async ({ site }) => {
  await site.add(sumPackage("sum"));
  const expected = await submitMany(site, 9, "import time; time.sleep(0.3)\n");
  await site.kill();
  await site.start();
  expect(await site.verdict(9)).toBeUndefined();
  await site.kill();
  await site.start("coach");
  for (const [id, verdict] of expected) await expect.poll(() => site.verdict(id)).toBe(verdict);
});

test("thirty submissions at once each get their own verdict", async ({ site }) => {
  await site.add(sumPackage("sum"));
  const expected = await submitMany(site, 30);
  expect(expected.size).toBe(30);
  expect((await fetch(site.origin)).status).toBe(200);
  for (const [id, verdict] of expected) await expect.poll(() => site.verdict(id)).toBe(verdict);
});

test("verdicts stream in case by case", async ({ site }) => {
  await site.add(sumPackage("sum"));
  const slowOnTheSecond = "import time\na, b = map(int, input().split())\ntime.sleep(2 * (a > 1))\nprint(a + b)";
  const id = await site.submit("sum", "python", slowOnTheSecond);
  const events = await (await fetch(`${site.origin}/api/submissions/${id}/events`)).text();
  expect(events).toMatch(/1 of 2 cases[\s\S]*Accepted.*"done":true/);
});

test("a full queue and an oversized request are refused", async ({ site }) => {
  await site.add(sumPackage("sum"));
  const send = async (source: string) =>
    (await site.post("/api/problems/sum/submissions", { language: "python", source })).status;
  expect(await send("#".repeat(1 << 20))).toBe(413);
  let taken = 0;
  while (taken < 300 && (await send("import time; time.sleep(99)")) === 201) taken++;
  expect(taken).toBeGreaterThanOrEqual(100);
  expect(taken).toBeLessThan(300);
  expect((await fetch(`${site.origin}/api/submissions/${taken + 1}`)).status).toBe(404);
});

test("another host or origin is refused, and files outside a statement are not served", async ({ site }) => {
  await site.add({ ...sumPackage("sum"), "sum/private.png": "" });
  const [renamed] = (await once(get(site.origin, { headers: { host: "other.test" } }), "response")) as [
    IncomingMessage,
  ];
  expect(renamed.resume().statusCode).toBe(403);
  const headers = { origin: "http://other.test", "content-type": "application/json" };
  const body = JSON.stringify({ language: "python", source: SUM });
  expect((await fetch(`${site.origin}/api/problems/sum/submissions`, { method: "POST", headers, body })).status).toBe(
    403,
  );
  expect((await fetch(`${site.origin}/api/submissions/1`)).status).toBe(404);
  for (const name of ["..%2Fprivate.png", "problem.en.tex"]) {
    expect((await fetch(`${site.origin}/problems/sum/pictures/${name}`)).status).toBe(404);
  }
});

test("the solver's process ends when its question is cancelled, and when the server is killed", async ({ site }) => {
  const rules = "position n: nat\nmove up: n += 1";
  for (const how of ["cancel", "kill"]) {
    const controller = new AbortController();
    const asked = site.post("/api/lab", { rules, ask: { play: { second: true } } }, controller.signal);
    const ended = asked.then(() => "answered").catch(() => "cut off");
    await expect.poll(() => children(site.process?.pid)).toHaveLength(1);
    const started = children(site.process?.pid);
    await (how === "cancel" ? controller.abort() : site.kill());
    expect(await ended).toBe("cut off");
    await expect.poll(() => started.filter(isRunning)).toEqual([]);
  }
});
