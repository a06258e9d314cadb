// Soft bodies that may meet in a step, or share a rigid body, are solved together as a group. This is its working
// memory. Nodes are numbered through all of its members, and each member has a spare node after its own.
//
// A node is at place + shift. Its place is where it began the step, and only the small shift changes, so that a float
// can hold the micrometres by which a node falls in a substep.
#pragma once

#include "collision/query_leaves.hpp"
#include "soft/bathing.hpp"
#include "soft/kernels.hpp"
#include "soft/partner.hpp"
#include "soft/soft_stage.hpp"

namespace hazumi::soft {

HAZUMI_INLINE Float4 loadWide(const Vec4& from) { return Float4::load(&from.v.x); }
HAZUMI_INLINE void storeWide(Float4 from, Vec4& to) { from.store(&to.v.x); }

/// A member's box in the tree of its clusters, or a node's.
struct WideBox {
    Float4 low, high;
};

HAZUMI_INLINE WideBox merged(const WideBox& a, const WideBox& b) { return {min(a.low, b.low), max(a.high, b.high)}; }
HAZUMI_INLINE bool overlap(const WideBox& a, const WideBox& b) {
    return (laneBits(max(a.low - b.high, b.low - a.high) > Float4(0.0f)) & 7) == 0;
}

/// A node that is tied to a partner that yields.
struct Tie {
    Index node = 0, partner = 0;
    Vec3 arm;         // m, from the partner's centre at the start of the step
    Vec3 offset;      // m, from the node's place to there
    Vec3 push;        // kg m that it has given the partner in this step
    Vec3 anchor;      // m; the shift that takes the node there, before its member pulls in this substep
    float share = 1;  // of the partner's mass, among its member's ties to it
};

/// A link of a rope, as a step of Newton's method found it.
struct Link {
    Vec3d direction;
    double length = 0, tension = 0, stiffness = 0;  // m, N, N/m
    float stretch = 0;                              // m, after the step
};

struct Member {
    SoftBody* body = nullptr;
    const SoftModel* model = nullptr;
    Index first = 0, end = 0;  // of its nodes
    Index firstCluster = 0, firstEdge = 0, firstTie = 0, endTie = 0, firstSelf = 0, endSelf = 0;
    std::span<const ElementBatch> membranes, hinges, tetrahedra;

    bool anchored = false;   // it is pinned, or tied to something that it cannot move
    bool touched = false;    // by a body that it is not tied to, in the last step
    bool loaded = false;     // by one that it can move
    bool entangled = false;  // it is near enough to touch itself or another soft body
    bool twists = false;     // it is a rod that is held at two places
    float torque = 0;        // N m, of that twist in this substep
    float bearing = 0;       // kg m; the tension that a rope's contacts can bear, times the squared substep
    float tiedMass = 0;      // kg, of the bodies that it is tied to and can move
    float loadMass = 0;      // kg; with the heaviest that it is about to bear
    Vec3 meanVelocity;       // m/s, at the start of the step
    Vec3 kick;               // m/s that it gains then, to leave solids that engulf it
    float flutter = 0;       // m/s, of its fastest node from the mean
    float odometer = 0;      // m; no node has gone further since the meetings were found, but as all have
    float ease = 1;          // the share of its stiffness that the substep allows
    float skin = 0;          // m; pairs of its own nodes that are not listed had at least this gap
    float strain = 0;        // the most that it is stretched where it should not be
    float deepest = 0;       // m; the most that a contact has moved a node in one of the last substeps
};

/// A convex piece or a triangle of a partner, which one member may meet.
struct Obstacle {
    Index partner = 0, member = 0;
    PlacedConvex shape;  // as it stood at the start of the step
    std::array<Vec3, 3> corners{};
    Vec3 surfaceVelocity;  // m/s
    float staticFriction = 0, dynamicFriction = 0;
    float radius = 0;  // m, of the member
    float leeway = 0;  // m that a contact may slide before it is measured again
    Vec3 push;         // kg m that it has been given
};

/// Contacts share their nodes, so one may undo some of what friction did for another. That is slip too, and is taken
/// back in the next substep. Otherwise heaps would creep.
struct Grip {
    Vec3 leftAt;      // m; the weighted shifts of its nodes, as friction left them
    float when = -1;  // s into the step
};

/// A node or a facet, and a plane that has all of an obstacle behind it. It is seen from the obstacle.
template <int Corners>
struct Touch {
    std::array<Index, Corners> nodes{};
    Index obstacle = 0;
    Vec3 normal;
    std::array<float, Corners> heights{}, shares{};  // m above the plane, and each corner's part in the nearest point
    std::array<Vec3, Corners> measuredAt{};          // m, the corners' shifts then
    Grip grip{};
};

/// Two parts of soft bodies that may meet: a node and a triangle, or two segments.
struct Meeting {
    std::array<Index, 4> nodes{};
    enum Kind : std::uint8_t { Segments, Sheet, Skin } kind = Segments;  // a Skin has an inside
    bool behind = false;  // the node was behind the triangle when they were found
    std::array<Index, 2> members{};
    Vec3 normal;      // toward the first part, when it was last measured
    float reach = 0;  // m at which they touch
    float friction = 0;
    Grip grip;
    float due = 0;  // they cannot touch before their members' odometers add up to this
};

struct NearFacet {
    WideBox box;
    Facet facet;
};

/// Two nodes of one cloth.
struct Neighbours {
    Index a = 0, b = 0;
    Vec3 offset;      // m, from a's place to b's
    float reach = 0;  // m
    Grip grip{};
};

/// What edges and tethers need in a step, lane by lane. EdgeSweep says what each list holds.
struct EdgeSpans {
    std::vector<float> x, y, z, whole;
};

/// The nodes that may touch an obstacle which stands still.
struct SeatRun {
    Index obstacle = 0;
    Index first = 0, end = 0;  // into the group's seats
};

/// What a partner does in the step.
enum Conduct : std::uint8_t { Yields, Moves, Stands };

struct Group {
    const State* state = nullptr;
    const SoftKernels* kernels = nullptr;
    Position origin;
    Index substeps = 0;
    float substep = 0;   // s
    float elapsed = 0;   // s, to the end of this substep
    bool begun = false;  // the first substep has

    std::vector<Member> members;
    std::vector<Vec4> places;  // w is 1 for a node that is pinned or tied
    std::vector<Vec4> shifts;  // w is the inverse mass, in 1/kg; zero for a node that is held fast
    std::vector<Vec4> starts;  // the shifts when this substep began
    std::vector<Vec4> aheads;  // and where its velocity and acceleration alone would take them
    std::vector<Vec4> velocities, accelerations;
    std::vector<Vec4>
        grounds;  // the normal of the level where the node lies on it; w is the push that others add, kg m
    std::vector<Vec4> probes, forces;

    std::vector<Partner> partners;  // those that yield come first
    std::vector<Index> partnerOf;   // by body; `none` between steps
    std::vector<Support> supports;
    std::vector<Tie> ties;
    EdgeSpans spans;
    Index spanCount = 0;                 // lanes of those that are in use
    std::vector<ElementBatch> elements;  // of members that are torn or dented
    std::vector<Bather> bathers;
    SoakScratch soakScratch;
    std::vector<Link> links;
    std::vector<double> matrix;  // of a rope

    std::vector<WideBox> nodeBoxes, clusterBoxes;  // no contact is missing while each node stays in its box
    std::vector<WideBox> partnerBoxes;             // and the centre of each that yields in its own
    std::vector<Obstacle> obstacles;
    std::vector<Touch<1>> nodeTouches[3];  // by Conduct
    std::vector<Touch<3>> facetTouches[3];
    std::vector<SeatBatch> seats;  // the nodes' touches with what stands, as they are solved
    std::vector<SeatRun> seatRuns;
    std::vector<Touch<1>> measured;  // by node, while touches are found
    std::vector<Meeting> meetings;
    std::vector<std::array<Index, 2>> engulfed;  // pairs of members
    std::vector<NearFacet> nearFacets;           // while meetings are found
    std::vector<Neighbours> neighbours;
    std::vector<Vec4> counted, listed;  // the shifts when the odometer was last read, and the neighbours listed
    std::vector<WideBox> selfBoxes;
    std::vector<Index> found;
    float listedAt = 0;  // s into the step

    [[nodiscard]] HAZUMI_INLINE Vec3 between(Index a, Index b) const {
        return (places[b].v - places[a].v) + (shifts[b].v - shifts[a].v);
    }
    /// How far a node has gone in this substep.
    [[nodiscard]] HAZUMI_INLINE Vec3 strideOf(Index node) const { return shifts[node].v - starts[node].v; }

    /// A node that is pressed onto the level gives no way, so that a heavy body can stand on a light cloth.
    [[nodiscard]] HAZUMI_INLINE float mobilityOf(Index node, const Vec3& direction) const {
        return dot(grounds[node].v, direction) < -0.7f ? 0 : shifts[node].w;
    }

    [[nodiscard]] WideBox boxOf(const Member& member, const Facet& facet) const {
        const WideBox* boxes = &nodeBoxes[member.first];
        return merged(merged(boxes[facet[0]], boxes[facet[1]]), boxes[facet[2]]);
    }

    /// Calls `visit(cluster, its box)` for each leaf of a member's tree that overlaps a box.
    template <class Visit>
    void forEachCluster(const Member& member, const WideBox& box, const Visit& visit) const {
        const std::vector<Cluster>& clusters = member.model->clusters;
        for (Index at = 0; at < clusters.size();) {
            const bool hit = overlap(clusterBoxes[member.firstCluster + at], box);
            if (hit && member.model->isLeaf(at)) visit(clusters[at], clusterBoxes[member.firstCluster + at]);
            at = hit ? at + 1 : clusters[at].next;
        }
    }
};

inline bool isTorn(const SoftBody& body, Index facet) { return !body.torn.empty() && body.torn[facet] != 0; }

// group_setup.cpp
struct GroupInput {
    std::span<const Index> softBodies, bodies;  // the second are the dynamic ones that it may move
    std::span<const Drive> drives;
    FieldPull fieldPull = nullptr;
    const Baths* baths = nullptr;
    const SoftKernels* kernels = nullptr;
};
void loadGroup(State& state, const GroupInput& input, Group& group);
/// Returns the index of a body's partner. If it has none yet, it gets one that keeps its velocity.
Index partnerFor(Group& group, Index body);
void storeGroup(Group& group);

// effort.cpp
/// The least that the materials and the last step's loads call for.
Index substepsForLoads(const Group& group);
/// More, if the contacts that were found need it.
Index substepsForContacts(Group& group);
void noteDemand(const Group& group, const Member& member);
/// Past the ceiling, elements are made as stiff as the substep allows.
float easeOf(const Group& group, const Member& member);

// The materials. Each moves the shifts.
void prepareRope(const Group& group, const Member& member);
void solveRope(Group& group, Member& member);
void finishRope(const Group& group, Member& member);
void prepareCloth(Group& group, Member& member);
void solveCloth(Group& group, const Member& member);
void finishCloth(const Group& group, Member& member);
void prepareElements(Group& group);
void applyElasticity(Group& group, const Member& member);
void dentSolid(const Group& group, const Member& member);

// twist.cpp
bool canTwist(const SoftBody& body);
/// Before a rod is solved. It sets the member's torque, and leaves the force of each N m of it, reversed, in `forces`.
void applyTwist(Group& group, Member& member);
/// At the end of a substep.
void followTwist(Group& group, const Member& member);

// bathing.cpp
void findBathers(Group& group, const Member& member, const Baths& baths);
void bathe(Group& group);

// touch_finder.cpp
void findTouchesOf(Group& group, Index member);

// rigid_contacts.cpp
void findTouches(Group& group);
void solveTouches(Group& group);
/// Adds what the obstacles were given to their members' lists of touches.
void reportTouches(Group& group);
void addTouch(SoftBody& body, BodyId other, const Vec3& force);

// soft_contacts.cpp
void findMeetings(Group& group);
void solveMeetings(Group& group);
void solveNeighbours(Group& group);

// engulfing.cpp
bool areEngulfed(const Group& group, const Member& a, const Member& b);
/// Once in a step, after the meetings were found.
void partEngulfed(Group& group);

// group_solver.cpp
void solveGroup(Group& group);

}  // namespace hazumi::soft
