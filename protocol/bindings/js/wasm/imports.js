// What interpreter.cpp calls, as a library for Emscripten's linker. The host is given by src/module.ts.
addToLibrary({
  merel_write__deps: ["$UTF8ToString"],
  merel_write: (text, size) => Module["host"].write(UTF8ToString(text, size)),
  merel_signals: () => Module["host"].signals(),
});
