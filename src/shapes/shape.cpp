// Shapes as values. Compounds may be nested to any depth and share their parts, so nothing here recurses or visits
// a shared part twice: a shape past the limits lives long enough to be refused.
#include "hazumi/shape.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "base/hash.hpp"
#include "hazumi/limits.hpp"

namespace hazumi {
namespace {

class ShapeHasher {
public:
    template <class... Fields>
    void addAll(const Fields&... fields) {
        (add(fields), ...);
    }
    [[nodiscard]] std::uint64_t value() const { return hasher_.value(); }

private:
    template <class Word>
        requires std::is_integral_v<Word> || std::is_enum_v<Word>
    void add(Word word) {
        hasher_.add(static_cast<std::uint64_t>(word));
    }
    template <class T>
    void add(const std::optional<T>& item) {
        add(item.has_value());
        if (item) add(*item);
    }
    template <class T>
    void add(const std::vector<T>& items) {
        add(items.size());
        for (const T& item : items) add(item);
    }
    template <class... Kinds>
    void add(const std::variant<Kinds...>& kind) {
        std::visit([&](const auto& shape) { this->addAll(kind.index(), shape); }, kind);
    }

    void add(float number) { hasher_.add(number == 0 ? 0.0f : number); }  // -0 equals 0
    void add(const Vec3& v) { addAll(v.x, v.y, v.z); }
    void add(const Quat& q) { addAll(q.x, q.y, q.z, q.w); }
    void add(const Filter& f) { addAll(f.layers, f.mask); }
    void add(const Material& m) {
        addAll(m.restitution, m.staticFriction, m.dynamicFriction, m.rollingResistance, m.frictionCombine,
               m.restitutionCombine);
        if (m.id != 0 || m.userData != 0) addAll(m.id, m.userData);
    }
    void add(const Part& p) {
        addAll(p.shape.hash(), p.position, p.rotation, p.scale, p.material, p.filter, p.sensor);
        if (p.dry) add(p.dry);
    }

    void add(std::monostate /*nothing*/) {}
    void add(const Sphere& s) { addAll(s.radius, s.offset); }
    void add(const Box& s) { addAll(s.size, s.offset); }
    void add(const Capsule& s) { addAll(s.radius, s.height, s.topRadius, s.offset); }
    void add(const Cylinder& s) { addAll(s.radius, s.height, s.topRadius, s.offset); }
    void add(const Cone& s) { addAll(s.radius, s.height, s.offset); }
    void add(const Prism& s) { addAll(s.sides, s.radius, s.height, s.offset); }
    void add(const Hull& s) { addAll(s.vertices, s.offset); }
    void add(const Mesh& s) {
        addAll(s.vertices, s.indices, s.faceSizes, s.materials, s.faceMaterials, s.tolerance, s.pieces, s.offset);
    }
    void add(const Plane& s) { add(s.offset); }
    void add(const HeightField& s) { addAll(s.columns, s.rows, s.heights, s.spacing, s.offset); }
    void add(const Terrain& s) {
        addAll(s.columns, s.rows, s.heights, s.spacing, s.materials, s.cellMaterials, s.holes, s.offset);
    }
    void add(const Compound& s) { addAll(s.parts, s.offset); }

    Hasher hasher_;
};

bool equalButForShape(const Part& a, const Part& b) {
    return a.position == b.position && a.rotation == b.rotation && a.scale == b.scale && a.material == b.material &&
           a.filter == b.filter && a.sensor == b.sensor && a.dry == b.dry;
}

}  // namespace

struct Shape::Data {
    mutable Kind kind;  // changed only by its last owner, to take it apart
    std::uint64_t hash = 0;
    int depth = 0;  // of compounds

    explicit Data(Kind given) : kind(std::move(given)) {
        ShapeHasher hasher;
        hasher.addAll(kind);
        hash = hasher.value();
        if (const auto* compound = std::get_if<Compound>(&kind))
            for (const Part& part : compound->parts)
                depth = std::max(depth, part.shape.data_ ? part.shape.data_->depth + 1 : 1);
    }
    Data(const Data&) = delete;
    Data& operator=(const Data&) = delete;

    ~Data() {
        std::vector<std::shared_ptr<const Data>> orphans;
        giveUpDeepParts(orphans);
        while (!orphans.empty()) {
            const std::shared_ptr<const Data> orphan = std::move(orphans.back());
            orphans.pop_back();
            if (orphan && orphan.use_count() == 1) orphan->giveUpDeepParts(orphans);
        }
    }

    void giveUpDeepParts(std::vector<std::shared_ptr<const Data>>& to) const {
        if (depth <= limits::compoundDepth) return;
        for (Part& part : std::get_if<Compound>(&kind)->parts) to.push_back(std::move(part.shape.data_));
    }
};

Shape::Shape(Kind kind) {
    if (!std::holds_alternative<std::monostate>(kind)) data_ = std::make_shared<const Data>(std::move(kind));
}

const Shape::Kind& Shape::kind() const {
    static const Kind nothing;
    return data_ ? data_->kind : nothing;
}

std::uint64_t Shape::hash() const { return data_ ? data_->hash : 0; }

bool Shape::operator==(const Shape& other) const {
    if (data_ == other.data_) return true;
    if (!data_ || !other.data_ || hash() != other.hash()) return false;
    if (data_->depth == 0) return kind() == other.kind();

    using Pair = std::pair<const Data*, const Data*>;
    std::vector<Pair> waiting{{data_.get(), other.data_.get()}};
    std::set<Pair> seen;
    while (!waiting.empty()) {
        const auto [a, b] = waiting.back();
        waiting.pop_back();
        if (a == b || !seen.insert({a, b}).second) continue;
        if (a == nullptr || b == nullptr || a->hash != b->hash) return false;
        const auto* left = std::get_if<Compound>(&a->kind);
        const auto* right = std::get_if<Compound>(&b->kind);
        if (left == nullptr || right == nullptr) {
            if (a->kind != b->kind) return false;
            continue;
        }
        if (left->offset != right->offset || !std::ranges::equal(left->parts, right->parts, equalButForShape))
            return false;
        for (std::size_t i = 0; i < left->parts.size(); ++i)
            waiting.emplace_back(left->parts[i].shape.data_.get(), right->parts[i].shape.data_.get());
    }
    return true;
}

bool Compound::operator==(const Compound& other) const { return offset == other.offset && parts == other.parts; }

}  // namespace hazumi
