#include "shapes/decomposition.hpp"

namespace hazumi {

Result<Decomposition> decomposeSolid(const Mesh& /*mesh*/, std::span<const Hull> /*given*/) {
    return Error(ErrorCode::InvalidValue, "indices: a mesh cannot be on a dynamic body yet");
}

}  // namespace hazumi
