# The toolchain file for WebAssembly with SIMD: Clang and the WASI libraries. `npm run build` uses it.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR wasm32)

find_program(CMAKE_CXX_COMPILER NAMES clang++-19 clang++ REQUIRED)
set(CMAKE_CXX_COMPILER_TARGET wasm32-wasi)
set(CMAKE_CXX_FLAGS_INIT "-msimd128 -mbulk-memory -mnontrapping-fptoint -fno-exceptions -flto")
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)

# The linker needs no index in an archive, so any `ar` will do, even one that cannot read this Clang's bitcode.
set(CMAKE_CXX_ARCHIVE_CREATE "<CMAKE_AR> qcS <TARGET> <OBJECTS>")
set(CMAKE_CXX_ARCHIVE_APPEND "<CMAKE_AR> qS <TARGET> <OBJECTS>")
set(CMAKE_CXX_ARCHIVE_FINISH "")

include("${CMAKE_CURRENT_LIST_DIR}/host_headers.cmake")
