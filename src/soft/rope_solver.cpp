// A rope's substep is implicit, and solved directly: each node touches only its neighbours, so the matrix is a band.
// With the masses M, the forces f and their stiffness K, a step of Newton's method moves the nodes by d, where
//
//     (M + h^2 K) d = M (ahead - x) + h^2 f.
//
// A link with the direction n, the length l and the tension T has K = (EA / l) n n^T + (T / l) (1 - n n^T). The second
// part is what keeps a light rope under a heavy load from buzzing (Tournier and others, 2015). A body that is tied to a
// node adds its mass to that node's, so it does not matter how heavy it is.
#include <algorithm>

#include "soft/group.hpp"

namespace hazumi::soft {
namespace {

constexpr int mostNewtonSteps = 12;  // one is the rule

/// A symmetric matrix with `Width` numbers to the left of its diagonal, and a right-hand side.
template <int Width>
class Band {
public:
    /// There are `Width` idle rows at either end, which spare the loops their tests.
    Band(std::vector<double>& memory, Index nodes) : rows_(3 * static_cast<int>(nodes)) {
        memory.assign(static_cast<std::size_t>(rows_ + 2 * Width) * stride, 0.0);
        first_ = memory.data() + Width * stride;
    }

    /// Adds `along` n n^T + `all` to the block of two nodes, of which `column` is not the later.
    HAZUMI_INLINE void addBlock(Index row, Index column, const Vec3d& n, double along, double all) {
        const int gap = 3 * static_cast<int>(row - column);
        const double parts[3] = {n.x, n.y, n.z};
        HAZUMI_UNROLL
        for (int i = 0; i < 3; ++i) {
            double* numbers = at(3 * static_cast<int>(row) + i);
            HAZUMI_UNROLL
            for (int j = 0; j < 3; ++j)
                if (gap + i - j >= 0) numbers[gap + i - j] += along * parts[i] * parts[j];
            numbers[gap] += all;
        }
    }

    HAZUMI_INLINE void addDiagonal(Index row, Index column, double value) {
        for (int i = 0; i < 3; ++i) at(3 * static_cast<int>(row) + i)[3 * (row - column)] += value;
    }

    HAZUMI_INLINE void addForce(Index node, const Vec3d& force) {
        double* numbers = at(3 * static_cast<int>(node)) + side;
        numbers[0] += force.x;
        numbers[stride] += force.y;
        numbers[2 * stride] += force.z;
    }

    [[nodiscard]] HAZUMI_INLINE Vec3d solutionAt(Index node) const {
        const double* numbers = at(3 * static_cast<int>(node)) + side;
        return {numbers[0], numbers[stride], numbers[2 * stride]};
    }

    /// By L D L^T. A row keeps its part of L, and one over its part of D.
    void solve() {
        for (int row = 0; row < rows_; ++row) {
            double* numbers = at(row);
            double scaledRow[Width + 1];  // of L D
            double pivot = numbers[0], sum = numbers[side];
            HAZUMI_UNROLL
            for (int left = Width; left >= 1; --left) {
                const double* above = at(row - left);
                double value = numbers[left];
                HAZUMI_UNROLL
                for (int k = Width; k > left; --k) value -= scaledRow[k] * above[k - left];
                scaledRow[left] = value;
                numbers[left] = value * above[0];
                pivot -= value * numbers[left];
                sum -= numbers[left] * above[side];
            }
            numbers[0] = pivot > 0 ? 1 / pivot : 0;
            numbers[side] = sum;
        }
        for (int row = rows_; row-- > 0;) {
            double value = at(row)[side] * at(row)[0];
            HAZUMI_UNROLL
            for (int k = Width; k >= 1; --k) value -= at(row + k)[k] * at(row + k)[side];
            at(row)[side] = value;
        }
    }

private:
    static constexpr int side = Width + 1, stride = Width + 2;
    [[nodiscard]] HAZUMI_INLINE double* at(int row) const { return first_ + row * stride; }

    double* first_ = nullptr;
    int rows_;
};

/// The mass of a partner as it is felt at a point, in kg: three directions, and the mass along each.
struct FeltMass {
    std::array<Vec3d, 3> axes;
    std::array<double, 3> masses;
};

// Conjugate directions of the mobility W, by Gram and Schmidt. Then W^-1 is the sum of a a^T / (a W a).
FeltMass feltMass(const Partner& partner, const Vec3& arm, double share) {
    const double least = 1e-6 * (maxComponent(partner.inverseMass.linear) + 1e-15);  // along an axis that is locked
    const auto mobility = [&](const Vec3d& direction) {
        const Vec3 push = toFloat(direction), spin = partner.inverseMass.angular * cross(arm, push);
        return toDouble(scaled(partner.inverseMass.linear, push) + cross(spin, arm)) + direction * least;
    };
    FeltMass felt{{Vec3d{1, 0, 0}, Vec3d{0, 1, 0}, Vec3d{0, 0, 1}}, {}};
    for (std::size_t i = 0; i < 3; ++i) {
        const Vec3d response = mobility(felt.axes[i]);
        const double own = max(dot(felt.axes[i], response), least);
        for (std::size_t j = i + 1; j < 3; ++j) felt.axes[j] -= felt.axes[i] * (dot(felt.axes[j], response) / own);
        felt.masses[i] = share / own;
    }
    return felt;
}

class Rope {
public:
    Rope(Group& group, Member& member)
        : group_(group),
          member_(member),
          body_(*member.body),
          model_(*member.model),
          shifts_(&group.shifts[member.first]),
          stretches_(&body_.history[model_.facets.size()]),
          h_(group.substep) {
        const SoftBodyDef& def = model_.def;
        const double length =
            body_.length + (body_.nextLength - body_.length) * group.elapsed / group.state->deltaTime();
        scale_ = length / model_.size;
        // By default it stretches by 0.1% under its load, or under a thousand times its own weight. It is then viscous
        // too, or a load would bounce on the give of its contacts.
        stiffness_ = def.stiffness ? *def.stiffness
                                   : (member.loadMass > 0 ? 1e4 * member.loadMass + 1e5 * def.mass : 1e7 * def.mass);
        // A load of the mass m is stopped from the speed v in a strain of m v / (EA t), so a jerk needs a longer t.
        constexpr double strainOfJerk = 0.005;
        const double viscousTime =
            max(0.08, 2.0 * member.flutter * member.loadMass / (strainOfJerk * stiffness_));  // s
        // Damping in proportion to a stiffness, by 2 ratio / w s, gives a swing of w rad/s that ratio.
        const auto dampingOf = [&](double mass, double stiffness) {
            return 2 * def.damping * sqrt(mass / stiffness) / h_;
        };
        stretchDamping_ =
            def.stiffness ? dampingOf(member.loadMass + def.mass / 3, stiffness_ / length) : viscousTime / h_;
        if (def.bending > 0)
            bendDamping_ = dampingOf(member.loadMass + def.mass / 4, 3 * def.bending / (length * length * length));
        // A load keeps most of its swing. A rope that runs round a bend would be braked, so it gets none of this.
        const float gravity = hazumi::length(group.state->settings.gravity);
        if (member.anchored && gravity > 0 && !member.touched)
            swingDamping_ =
                dampingOf(length, gravity) * (def.mass + member.loadMass / 4) / (3 * (def.mass + member.loadMass));
    }

    template <int Width>
    void solve() {
        for (Index index = member_.firstTie; index < member_.endTie; ++index) {
            Tie& tie = group_.ties[index];
            group_.shifts[tie.node].v = tie.anchor = tie.offset + group_.partners[tie.partner].shiftAt(tie.arm);
        }
        group_.links.assign(model_.facets.size(), {});

        for (int step = 0; step < mostNewtonSteps; ++step) {
            Band<Width> band(group_.matrix, model_.nodeCount());
            addMasses(band);
            addLinks(band);
            if constexpr (Width > 5) addBends(band);
            if constexpr (Width > 5) addTwist(band);
            band.solve();
            if (member_.entangled && step < mostNewtonSteps / 2 && giveWay(band)) continue;
            if (move(band)) break;
        }
        for (Index link = 0; link + 1 < model_.nodeCount(); ++link) stretches_[link] = group_.links[link].stretch;
        for (Index index = member_.firstTie; index < member_.endTie; ++index) pullPartner(group_.ties[index]);
    }

private:
    [[nodiscard]] FeltMass massAt(const Tie& tie) const {
        const Partner& partner = group_.partners[tie.partner];
        return feltMass(partner, rotate(partner.turn, tie.arm), tie.share);
    }

    [[nodiscard]] HAZUMI_INLINE Vec3d spanOf(Index link) const {
        return (body_.nodes[link + 1].position - body_.nodes[link].position) +
               (toDouble(shifts_[link + 1].v) - toDouble(shifts_[link].v));
    }

    /// How much a link's span has changed in this substep.
    [[nodiscard]] HAZUMI_INLINE Vec3d changeOf(Index link) const {
        return toDouble(group_.strideOf(member_.first + link + 1) - group_.strideOf(member_.first + link));
    }

    void addMasses(auto& band) const {
        for (Index node = 0; node < model_.nodeCount(); ++node) {
            const double mass = shifts_[node].w > 0 ? model_.masses[node] : 1e40;
            band.addDiagonal(node, node, mass);
            band.addForce(node, toDouble(group_.aheads[member_.first + node].v - shifts_[node].v) * mass);
        }
        for (Index index = member_.firstTie; index < member_.endTie; ++index) {
            const Tie& tie = group_.ties[index];
            const Index node = tie.node - member_.first;
            const Vec3d behind = toDouble(tie.anchor - shifts_[node].v);
            const FeltMass felt = massAt(tie);
            for (std::size_t i = 0; i < 3; ++i) {
                band.addBlock(node, node, felt.axes[i], felt.masses[i], 0);
                band.addForce(node, felt.axes[i] * (felt.masses[i] * dot(felt.axes[i], behind)));
            }
        }
    }

    [[nodiscard]] HAZUMI_INLINE Link measure(Index link) const {
        const Vec3d span = spanOf(link);
        const double rest = model_.linkLengths[link] * scale_, now = max(length(span), 1e-3 * rest);
        const Vec3d direction = span / now;
        const double stiffness = stiffness_ / rest;
        // The rate is counted from the last solve, so that what contacts added since is taken back.
        const double creep = stretchDamping_ * (now - rest - stretches_[link]);
        return {direction, now, stiffness * (now - rest + creep), stiffness * (1 + stretchDamping_)};
    }

    void addLinks(auto& band) const {
        for (Index index = 0; index + 1 < model_.nodeCount(); ++index) {
            if (isTorn(body_, index)) continue;
            const Link link = group_.links[index] = measure(index);
            const double known = body_.history[index], taut = abs(known) / link.length;
            Vec3d pull =
                link.direction * link.tension + across(changeOf(index), link.direction) * (taut * swingDamping_);
            // No rope is so straight that it could stand on end.
            if (known < 0)
                pull += across(Vec3d{0.8, 0.1, 0.6}, link.direction) * (known * (index % 3 == 0 ? 2e-4 : -1e-4));
            const double sideways = h_ * h_ * taut * (1 + swingDamping_), along = h_ * h_ * link.stiffness - sideways;
            band.addBlock(index, index, link.direction, along, sideways);
            band.addBlock(index + 1, index + 1, link.direction, along, sideways);
            band.addBlock(index + 1, index, link.direction, -along, -sideways);
            band.addForce(index, pull * (h_ * h_));
            band.addForce(index + 1, pull * (-h_ * h_));
        }
    }

    // A bend between links of the unit spans t and u stores EI |u - t|^2 / (2 s), where s is the length that it stands
    // for: half of each link, unless that is held at both ends and so cannot bend.
    void addBends(auto& band) const {
        for (Index link = 0; link + 2 < model_.nodeCount(); ++link) {
            if (isTorn(body_, link) || isTorn(body_, link + 1)) continue;
            const double first = model_.linkLengths[link] * scale_, second = model_.linkLengths[link + 1] * scale_;
            const auto isFree = [&](Index node) { return group_.places[member_.first + node].w == 0; };
            const bool firstBends = isFree(link) || isFree(link + 1),
                       secondBends = isFree(link + 1) || isFree(link + 2);
            if (!firstBends && !secondBends) continue;
            const double stiffness =
                2 * h_ * h_ * model_.def.bending / ((firstBends ? first : 0) + (secondBends ? second : 0));
            const Vec3d bend = (spanOf(link + 1) + changeOf(link + 1) * bendDamping_) / second -
                               (spanOf(link) + changeOf(link) * bendDamping_) / first;
            const double weights[3] = {1 / first, -1 / first - 1 / second, 1 / second};
            for (Index i = 0; i < 3; ++i) {
                band.addForce(link + i, bend * (-stiffness * weights[i]));
                for (Index j = 0; j <= i; ++j)
                    band.addDiagonal(link + i, link + j, stiffness * (1 + bendDamping_) * weights[i] * weights[j]);
            }
        }
    }

    void addTwist(auto& band) const {
        for (Index node = 0; member_.twists && node < model_.nodeCount(); ++node)
            band.addForce(node, toDouble(group_.forces[member_.first + node].v) * (-member_.torque * h_ * h_));
    }

    // Returns whether the step was good enough: no link turned so far that it has grown, or was far tauter than
    // foreseen. A step that would turn a link by more than `mostTurn` is cut short.
    bool move(const auto& band) {
        constexpr double mostTurn = 0.3, slightTurn = 0.045;  // rad; the second makes a link longer by 0.1%
        bool surprised = false;
        double turn = 0;  // squared
        for (Index index = 0; index + 1 < model_.nodeCount(); ++index) {
            if (isTorn(body_, index)) continue;
            Link& link = group_.links[index];
            const Vec3d change = band.solutionAt(index + 1) - band.solutionAt(index);
            const double tension = link.tension + link.stiffness * dot(link.direction, change);
            link.stretch =
                static_cast<float>(link.length + dot(link.direction, change) - model_.linkLengths[index] * scale_);
            const double surprise = (abs(tension) - 1.2 * abs(body_.history[index])) * h_ * h_;  // kg m
            surprised = surprised || surprise > 0.25 * model_.masses[index] * link.length;
            turn = max(turn, lengthSquared(across(change, link.direction)) / square(link.length));
            body_.history[index] = static_cast<float>(clamp(tension, -1e30, 1e30));
        }
        const double share = turn > square(mostTurn) ? mostTurn / sqrt(turn) : 1;
        for (Index node = 0; node < model_.nodeCount(); ++node)
            if (shifts_[node].w > 0)
                shifts_[node].v = toFloat(toDouble(shifts_[node].v) + band.solutionAt(node) * share);
        return !surprised && turn < square(slightTurn);
    }

    // Contacts come after the solve, and cannot hold a knot that it has pulled right through itself. So a rope that
    // meets others is never tauter than the substep can bear, and stretches instead. Returns whether to solve again.
    bool giveWay(const auto& band) {
        double most = 0;
        for (Index index = 0; index + 1 < model_.nodeCount(); ++index) {
            const Link& link = group_.links[index];
            most = max(most, link.tension + link.stiffness * dot(link.direction,
                                                                 band.solutionAt(index + 1) - band.solutionAt(index)));
        }
        if (most * h_ * h_ <= member_.bearing) return false;
        stiffness_ *= 0.7 * member_.bearing / (most * h_ * h_);
        return true;
    }

    void pullPartner(Tie& tie) {
        Partner& partner = group_.partners[tie.partner];
        const Vec3d gone = toDouble(group_.shifts[tie.node].v - tie.anchor);
        const FeltMass felt = massAt(tie);
        Vec3d push;
        for (std::size_t i = 0; i < 3; ++i) push += felt.axes[i] * (felt.masses[i] * dot(felt.axes[i], gone));
        partner.take(toFloat(push), rotate(partner.turn, tie.arm));
        tie.push += toFloat(push);
    }

    Group& group_;
    Member& member_;
    SoftBody& body_;
    const SoftModel& model_;
    Vec4* shifts_;
    float* stretches_;  // m, of each link after the last solve
    double h_;          // s
    double scale_ = 1;  // of its links at rest, as it is wound in or out

    double stiffness_ = 0;                                            // N
    double stretchDamping_ = 0, bendDamping_ = 0, swingDamping_ = 0;  // in substeps
};

}  // namespace

// More substeps make contacts stiffer. What they have stretched the rope by is let out, or it would throw its load.
void prepareRope(const Group& group, const Member& member) {
    SoftBody& body = *member.body;
    const SoftModel& model = *member.model;
    if (body.substeps == 0 || group.substeps <= body.substeps) return;
    const float stiffer = 1 - square(static_cast<float>(body.substeps) / static_cast<float>(group.substeps));
    for (Index link = 0; link + 1 < model.nodeCount(); ++link) {
        const float rest = static_cast<float>(model.linkLengths[link]) * body.length / model.size;
        float& stretch = body.history[model.facets.size() + link];
        stretch += (length(group.between(member.first + link, member.first + link + 1)) - rest - stretch) * stiffer;
    }
}

void solveRope(Group& group, Member& member) {
    Rope rope(group, member);
    member.model->def.bending > 0 ? rope.solve<6>() : rope.solve<5>();
}

void finishRope(const Group& group, Member& member) {
    SoftBody& body = *member.body;
    const SoftModel& model = *member.model;
    body.length = body.nextLength;
    // Only the weakest link gives way, which spares the others.
    const std::span<float> tensions = std::span(body.history).first(model.facets.size());
    const auto tautest = std::ranges::max_element(tensions);
    if (*tautest > model.def.strength) {
        body.torn[static_cast<std::size_t>(tautest - tensions.begin())] = 1;
        std::ranges::fill(tensions, 0.0f);
    }
    // The solve leaves it at its length. What stretches it after that is contacts.
    if (model.def.stiffness || member.deepest == 0) return;
    for (Index link = 0; link + 1 < model.nodeCount(); ++link) {
        const float rest = static_cast<float>(model.linkLengths[link]) * body.length / model.size;
        const float now = length(group.between(member.first + link, member.first + link + 1));
        if (!isTorn(body, link)) member.strain = max(member.strain, now / rest - 1);
    }
}

}  // namespace hazumi::soft
