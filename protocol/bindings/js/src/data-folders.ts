// Where the native program keeps its data, as engine/platform/*/folders.cpp has it. The module cannot tell the system.
import { isAbsolute, join } from "node:path";

/** The user's folder, or "" if there is none, and then the system's. */
export function dataFolders(): string[] {
  const { LOCALAPPDATA = "", ProgramData, HOME, XDG_DATA_HOME = "", XDG_DATA_DIRS } = process.env;
  if (process.platform === "win32") return ProgramData ? [LOCALAPPDATA, ProgramData] : [LOCALAPPDATA];
  const [belowHome, system] =
    process.platform === "darwin"
      ? ["Library/Application Support", "/Library/Application Support:/opt/homebrew/share:/usr/local/share"]
      : [".local/share", "/usr/local/share:/usr/share"];
  const own = isAbsolute(XDG_DATA_HOME) ? XDG_DATA_HOME : HOME ? join(HOME, belowHome) : "";
  return [own, ...(XDG_DATA_DIRS || system).split(":").filter((folder) => isAbsolute(folder))];
}
