// Linked into the npm package's plain engine. The linker then drops all that builds and steps soft bodies.

namespace hazumi::soft {

bool isLinked() { return false; }

}  // namespace hazumi::soft
