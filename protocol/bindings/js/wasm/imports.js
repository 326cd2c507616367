// What interpreter.cpp and pocket.cpp call, as a library for Emscripten's linker. The host is given by src/module.ts.
addToLibrary({
  merel_write__deps: ["$UTF8ToString"],
  merel_write: (text, size) => Module["host"].write(UTF8ToString(text, size)),
  merel_signals: () => Module["host"].signals(),
  merel_read_pocket: (offset, bytes, size) => Module["host"].readPocket(offset, HEAPU8.subarray(bytes, bytes + size)),
});
