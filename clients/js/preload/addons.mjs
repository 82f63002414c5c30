// A native addon can open sockets behind Node's back. That cannot be prevented, but on Linux it can be noticed.
import fs from "node:fs";
import { intercept } from "./bindings.mjs";

const { existsSync, readdirSync, readFileSync, readlinkSync } = fs;
const DESCRIPTORS = "/proc/self/fd";
const TABLES = ["tcp", "tcp6", "udp", "udp6"].map((name) => `/proc/self/net/${name}`);
const INODE_COLUMN = 9;
const CHECK_EVERY_MS = 1000;

/** @param {import("./loop.mjs").EventLoop} loop */
export function watchAddons(loop) {
  /** @type {Set<string> | undefined} */
  let before;
  const check = () => {
    const opened = sockets().filter((inode) => !before?.has(inode));
    if (opened.length > 0 && internetSockets().some((inode) => opened.includes(inode))) {
      loop.unsupported("a native addon opened a real socket");
    }
  };
  intercept(process, "dlopen", (proceed) => {
    if (!before && existsSync(DESCRIPTORS)) {
      before = new Set(sockets());
      setImmediate(check);
      setInterval(check, CHECK_EVERY_MS).unref();
    }
    return proceed();
  });
}

/** The inodes of this process's sockets. */
function sockets() {
  return readdirSync(DESCRIPTORS).flatMap((descriptor) => {
    try {
      return /^socket:\[(\d+)]$/.exec(readlinkSync(`${DESCRIPTORS}/${descriptor}`))?.[1] ?? [];
    } catch {
      // The listing's own descriptor is closed by now.
      return [];
    }
  });
}

/** Those of every process. */
function internetSockets() {
  const rows = TABLES.filter(existsSync).flatMap((table) => readFileSync(table, "latin1").split("\n"));
  return rows.map((row) => row.trim().split(/\s+/)[INODE_COLUMN]);
}
