#include "capi/convert.hpp"

#include <algorithm>
#include <cstring>
#include <variant>

#include "base/checks.hpp"

void* HazumiArena::allocate(std::size_t size) {
    return std::memset(memory.allocate(std::max<std::size_t>(size, 1), alignof(std::max_align_t)), 0, size);
}

namespace hazumi::capi {
namespace {

constexpr std::size_t maxListItems = std::size_t{1} << 25;  // above all of the engine's own limits

/// Calls `use` with the member of the union that the shape's type names.
void visitMember(auto& shape, const auto& use) {
    switch (shape.type) {
        case HAZUMI_SHAPE_SPHERE: return use(shape.sphere);
        case HAZUMI_SHAPE_BOX: return use(shape.box);
        case HAZUMI_SHAPE_CAPSULE: return use(shape.capsule);
        case HAZUMI_SHAPE_CYLINDER: return use(shape.cylinder);
        case HAZUMI_SHAPE_CONE: return use(shape.cone);
        case HAZUMI_SHAPE_PRISM: return use(shape.prism);
        case HAZUMI_SHAPE_HULL: return use(shape.hull);
        case HAZUMI_SHAPE_MESH: return use(shape.mesh);
        case HAZUMI_SHAPE_PLANE: return use(shape.plane);
        case HAZUMI_SHAPE_HEIGHT_FIELD: return use(shape.heightField);
        case HAZUMI_SHAPE_COMPOUND: return use(shape.compound);
        case HAZUMI_SHAPE_TERRAIN: return use(shape.terrain);
        default: return;
    }
}

bool holdsLists(HazumiShapeType type) { return type >= HAZUMI_SHAPE_HULL && type != HAZUMI_SHAPE_PLANE; }

}  // namespace

void FromC::refuse(ErrorCode code, const std::string& message) {
    if (!fault_) fault_.emplace(code, message);
}

bool FromC::present(const void* pointer, const char* name) {
    if (pointer == nullptr) refuse(ErrorCode::InvalidValue, std::string(name) + " is NULL");
    return pointer != nullptr;
}

bool FromC::isSound(const void* items, std::size_t count) {
    if (count > maxListItems) {
        refuse(ErrorCode::LimitExceeded,
               "a list has " + spell(static_cast<double>(count)) + " items, which is too many");
    }
    if (count > 0) present(items, "a list has a count, but its `items`");
    return !fault_;
}

bool FromC::isConstant(std::uint32_t value, Enumeration enumeration) {
    if (value < enumeration.count) return true;
    refuse(ErrorCode::InvalidValue,
           std::string(enumeration.name) + ": expected one of its constants, found " + spell(value));
    return false;
}

Shape FromC::shapeOfBody(HazumiBodyId body) {
    if (world_ == nullptr) {
        refuse(ErrorCode::InvalidValue, "shape: HAZUMI_SHAPE_OF_BODY needs a world; use hazumiDescribeShape");
        return {};
    }
    const Result<BodyDef> def = world_->describe(argument(body));
    if (def) return def->shape;
    refuse(def.error().code(), std::string("shape.ofBody: ") + def.error().message());
    return {};
}

Shape FromC::buildShape(const HazumiShape& from) {
    Shape::Kind kind;
    ++depth_;
    visitMember(from, [&]<class C>(const C& member) { copy(member, kind.emplace<typename Twin<C>::Cpp>()); });
    --depth_;
    return Shape(std::move(kind));
}

void FromC::copy(const HazumiShape& from, Shape& to) {
    // This also ends a compound that holds itself.
    if (depth_ > limits::compoundDepth) {
        refuse(ErrorCode::LimitExceeded,
               "shape: compounds are nested more than " + spell(limits::compoundDepth) + " deep");
    }
    if (fault_ || !isConstant(from.type, {"HazumiShapeType", HAZUMI_SHAPE_TERRAIN + 1})) return;
    if (from.type == HAZUMI_SHAPE_NONE) return;
    if (from.type == HAZUMI_SHAPE_OF_BODY) {
        to = shapeOfBody(from.ofBody);
    } else if (!holdsLists(from.type)) {
        to = buildShape(from);
    } else {
        std::string key(1, static_cast<char>(from.type));
        visitMember(from,
                    [&](const auto& member) { key.append(reinterpret_cast<const char*>(&member), sizeof member); });
        const auto known = shapes_.find(key);
        to = known != shapes_.end() ? known->second : shapes_.emplace(key, buildShape(from)).first->second;
    }
}

void FromC::copy(const HazumiBodyIdList& from, std::span<const BodyId>& to) {
    copy(from, bodies_);
    to = bodies_;
}

void FromC::copy(const HazumiBodyTest* from, BodyTest& to) {
    if (from == nullptr) return;
    if (from->passes == nullptr) refuse(ErrorCode::InvalidValue, "accept: its `passes` is NULL");
    to.context = const_cast<HazumiBodyTest*>(from);  // it is only read
    to.passes = [](void* context, BodyId body) {
        const auto* test = static_cast<const HazumiBodyTest*>(context);
        return test->passes(test->context, {body.index, body.generation});
    };
}

void ToC::copy(const Shape& from, HazumiShape& to) {
    const Shape::Kind& kind = from.kind();
    if (const auto known = shapes_.find(&kind); known != shapes_.end()) {
        to = known->second;
        return;
    }
    to.type = static_cast<HazumiShapeType>(kind.index());
    if (to.type >= HAZUMI_SHAPE_OF_BODY) ++to.type;  // Shape::Kind has the same order, but lacks that one
    visitMember(to, [&]<class C>(C& member) { copy(*std::get_if<typename Twin<C>::Cpp>(&kind), member); });
    if (holdsLists(to.type)) shapes_.emplace(&kind, to);
}

void ToC::copy(const std::string& from, const char*& to) {
    to = from.empty()
             ? ""
             : static_cast<const char*>(std::memcpy(arena_->allocate(from.size() + 1), from.c_str(), from.size() + 1));
}

}  // namespace hazumi::capi

HazumiShape hazumiDefaultShape(HazumiShapeType type) {
    using namespace hazumi::capi;
    HazumiShape shape{};
    shape.type = type;
    visitMember(shape, []<class C>(C& member) { member = toC<C>(); });
    return shape;
}
