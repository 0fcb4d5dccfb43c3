# Finds clang and wasi-libc, and sets WASI_FLAGS for compiling and linking with them.

# Homebrew's LLVM comes first, because Apple's clang cannot link WebAssembly.
find_program(RINGOUT_WASI_CLANG clang HINTS /opt/homebrew/opt/llvm/bin /usr/local/opt/llvm/bin
  DOC "The clang that compiles the page" NO_CMAKE_FIND_ROOT_PATH)
find_path(RINGOUT_WASI_SYSROOT include/wasm32-wasi/wasi/api.h
  PATHS /usr /usr/wasm32-wasi /usr/share/wasi-sysroot /usr/local/share/wasi-sysroot
    /opt/homebrew/share/wasi-sysroot /opt/wasi-sdk/share/wasi-sysroot
  DOC "The folder that holds wasi-libc's include/ and lib/" NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)

# Without -nostdlibinc, Debian's clang would take the host's headers from /usr/include too. It then
# warns, wrongly, that the flag is unused.
set(WASI_FLAGS --sysroot=${RINGOUT_WASI_SYSROOT} -nostdlibinc -Qunused-arguments
  -isystem ${RINGOUT_WASI_SYSROOT}/include/wasm32-wasi)
