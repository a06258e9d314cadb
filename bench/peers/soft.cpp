// Times cloth, ropes and soft solids in Hazumi and in Jolt, on one thread, and measures how far they stretch. Jolt
// stretches less the more iterations it is given, so it runs with several numbers of them.

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <ctime>
#include <hazumi/hazumi.hpp>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "jolt_setup.hpp"
// These come after it.
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Physics/SoftBody/SoftBodyCreationSettings.h>
#include <Jolt/Physics/SoftBody/SoftBodyMotionProperties.h>

namespace {

using hazumi::SoftBodyDef;
using hazumi::SoftType;
using hazumi::Vec3;

constexpr int turns = 18, stepsInTurn = 10;
constexpr float solidSide = 0.5f, clothRadius = 0.005f, friction = 0.5f;
constexpr int solidCells = 3;

/// A fixed cube, or a ball.
struct Prop {
    Vec3 center;
    float half;  // m
    bool round = false;
};

struct Scene {
    std::vector<Prop> props;
    std::vector<SoftBodyDef> softBodies;
};

constexpr Prop ground{{0, -100, 0}, 100};

// Jolt's cloth cannot meet itself, so ours is told not to. A larger one has the same edges, and more props under it.
Scene cloth(int times) {
    const auto side = static_cast<unsigned>(std::lround(128 * std::sqrt(times)));
    const float edge = 4.0f / 127, half = edge * (side - 1) / 2;
    SoftBodyDef def{.type = SoftType::Cloth, .mass = 3.0f * times, .radius = clothRadius, .selfCollision = false};
    for (unsigned at = 0; at < side * side; ++at) {
        def.points.push_back({at % side * edge - half, 1.2f, at / side * edge - half});
        if (at % side > 0 && at / side > 0)
            def.triangles.insert(def.triangles.end(), {at - side - 1, at - 1, at, at - side - 1, at, at - side});
    }
    Scene scene{{ground}, {def}};
    const int tiles = static_cast<int>(std::sqrt(times));
    for (int tile = 0; tile < tiles * tiles; ++tile) {
        const float x = 4.0f * (tile % tiles) - 2.0f * (tiles - 1), z = 4.0f * (tile / tiles) - 2.0f * (tiles - 1);
        scene.props.insert(scene.props.end(),
                           {{{x, 0.5f, z}, 0.5f, true}, {{x - 1, 0.3f, z - 1}, 0.3f}, {{x + 1, 0.3f, z + 1}, 0.3f}});
    }
    return scene;
}

// They swing down from the level of their pins.
Scene ropes(int times) {
    SoftBodyDef def{.pinned = {0}, .selfCollision = false};
    for (int point = 0; point <= 32; ++point) def.points.push_back({point / 16.0f, 0, 0});
    Scene scene;
    for (int i = 0; i < 200 * times; ++i) {
        def.position = {5.0 * (i / 20), 3, i % 20 / 2.0};
        scene.softBodies.push_back(def);
    }
    return scene;
}

SoftBodyDef solidAt(hazumi::Position position) {
    SoftBodyDef def{.type = SoftType::Solid, .position = position, .mass = 125, .stiffness = 1e5f};
    def.resolution = solidCells;
    for (int bits = 0; bits < 8; ++bits)
        def.points.push_back({solidSide * (bits & 1), solidSide * (bits >> 1 & 1), solidSide * (bits >> 2)});
    def.triangles = {0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                     2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5};
    return def;
}

Scene solidsApart(int times) {
    Scene scene{{ground}, {}};
    for (int i = 0; i < 50 * times; ++i) scene.softBodies.push_back(solidAt({i % 25 * 2.0, 1, i / 25 * 2.0}));
    return scene;
}

// In layers of nine, each a little aside.
Scene solidsHeaped(int times) {
    Scene scene{{ground}, {}};
    for (int i = 0; i < 50 * times; ++i) {
        const int heap = i / 50, layer = i % 50 / 9, place = i % 50 % 9;
        scene.softBodies.push_back(
            solidAt({8.0 * heap + 0.6 * (place % 3) + 0.11 * layer, 0.05 + 0.6 * layer, 0.6 * (place / 3)}));
    }
    return scene;
}

using Edges = std::set<std::pair<unsigned, unsigned>>;

Edges edgesOf(const SoftBodyDef& def) {
    Edges edges;
    for (unsigned point = 1; def.type == SoftType::Rope && point < def.points.size(); ++point)
        edges.emplace(point - 1, point);
    for (std::size_t i = 0; def.type == SoftType::Cloth && i < def.triangles.size(); ++i)
        edges.insert(std::minmax(def.triangles[i], def.triangles[i - i % 3 + (i + 1) % 3]));
    return edges;
}

struct Engine {
    virtual ~Engine() = default;
    virtual void step() = 0;
    /// Of the first soft body, from any origin.
    virtual Vec3 point(unsigned index) = 0;

    std::string name;
    double seconds = 0, stretch = 0;  // sums over the turns
};

struct Hazumi final : Engine {
    explicit Hazumi(const Scene& scene) {
        using namespace hazumi;
        name = "Hazumi";
        world.setSettings({.sleep = false});
        for (const auto& [center, half, round] : scene.props)
            world.addBody({.shape = round ? Shape(Sphere{half}) : Shape(Box{{2 * half, 2 * half, 2 * half}}),
                           .motion = Motion::Fixed,
                           .position = {center.x, center.y, center.z}});
        for (const SoftBodyDef& def : scene.softBodies) ids.push_back(*world.addSoftBody(def));
    }
    void step() override { world.step(); }
    Vec3 point(unsigned index) override {
        const auto [x, y, z] = world.softPoint(ids[0], index)->position;
        return {static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)};
    }

    hazumi::World world;
    std::vector<hazumi::SoftBodyId> ids;
};

// A solid is Jolt's own cube, with as many points as our lattice has. Its cloth blows up on contact unless the edges
// have some compliance, which may fall with the squared substep.
JPH::Ref<JPH::SoftBodySharedSettings> joltModel(const SoftBodyDef& def, unsigned iterations) {
    if (def.type == SoftType::Solid)
        return JPH::SoftBodySharedSettings::sCreateCube(solidCells + 1, solidSide / solidCells);
    JPH::Ref<JPH::SoftBodySharedSettings> model = new JPH::SoftBodySharedSettings;
    for (const auto& [x, y, z] : def.points)
        model->mVertices.emplace_back(JPH::Float3(x, y, z), JPH::Float3(0, 0, 0), def.points.size() / def.mass);
    for (const unsigned point : def.pinned) model->mVertices[point].mInvMass = 0;
    for (std::size_t i = 0; i < def.triangles.size(); i += 3)
        model->AddFace({def.triangles[i], def.triangles[i + 1], def.triangles[i + 2]});
    const float compliance =  // m/N
        def.type == SoftType::Cloth ? 2.5e-4f * def.points.size() / (def.mass * iterations * iterations) : 0;
    for (const auto& [a, b] : edgesOf(def)) model->mEdgeConstraints.emplace_back(a, b, compliance);
    model->CalculateEdgeLengths();
    model->Optimize();
    return model;
}

struct Jolt final : Engine {
    Jolt(const Scene& scene, unsigned iterations) {
        name = "Jolt, " + std::to_string(iterations) + " iterations";
        system.Init(1024, 0, 8192, 8192, layers, layers, layers);
        JPH::BodyInterface& bodies = system.GetBodyInterface();
        for (const auto& [center, half, round] : scene.props) {
            JPH::ShapeRefC shape = new JPH::BoxShape(JPH::Vec3::sReplicate(half));
            if (round) shape = new JPH::SphereShape(half);
            JPH::BodyCreationSettings prop(shape, JPH::RVec3(center.x, center.y, center.z), JPH::Quat::sIdentity(),
                                           JPH::EMotionType::Static, 0);
            prop.mFriction = friction;
            bodies.CreateAndAddBody(prop, JPH::EActivation::DontActivate);
        }
        const JPH::Ref<JPH::SoftBodySharedSettings> model = joltModel(scene.softBodies[0], iterations);
        for (const SoftBodyDef& def : scene.softBodies) {
            JPH::SoftBodyCreationSettings settings(model, JPH::RVec3(def.position.x, def.position.y, def.position.z),
                                                   JPH::Quat::sIdentity(), 1);
            settings.mNumIterations = iterations;
            settings.mVertexRadius = clothRadius;
            settings.mFriction = friction;
            settings.mAllowSleeping = false;
            softBodies.push_back(bodies.CreateSoftBody(settings));
            bodies.AddBody(softBodies.back()->GetID(), JPH::EActivation::Activate);
        }
        system.OptimizeBroadPhase();
    }
    void step() override { system.Update(1.0f / 60, 1, &memory, &jobs); }
    Vec3 point(unsigned index) override {
        const JPH::Vec3 at = static_cast<JPH::SoftBodyMotionProperties*>(softBodies[0]->GetMotionProperties())
                                 ->GetVertex(index)
                                 .mPosition;
        return {at.GetX(), at.GetY(), at.GetZ()};
    }

    Layers layers;
    JPH::PhysicsSystem system;
    JPH::TempAllocatorImpl memory{16 << 20};
    JPH::JobSystemSingleThreaded jobs{JPH::cMaxPhysicsJobs};
    std::vector<JPH::Body*> softBodies;
};

double worstStretch(Engine& engine, const SoftBodyDef& def, const Edges& edges) {
    const auto distance = [](const Vec3& a, const Vec3& b) { return std::hypot(a.x - b.x, a.y - b.y, a.z - b.z); };
    double worst = 0;
    for (const auto& [a, b] : edges) {
        const double stretch = distance(engine.point(a), engine.point(b)) / distance(def.points[a], def.points[b]) - 1;
        if (std::isnan(stretch) || stretch > worst) worst = stretch;
    }
    return worst;
}

// The engines take turns, so that whatever else the machine does slows them alike.
void race(const char* title, const Scene& scene, std::initializer_list<unsigned> joltIterations) {
    std::vector<std::unique_ptr<Engine>> engines;
    engines.push_back(std::make_unique<Hazumi>(scene));
    for (const unsigned iterations : joltIterations) engines.push_back(std::make_unique<Jolt>(scene, iterations));
    const Edges edges = edgesOf(scene.softBodies[0]);
    for (int turn = 0; turn < turns; ++turn) {
        for (const std::unique_ptr<Engine>& engine : engines) {
            const std::clock_t start = std::clock();
            for (int step = 0; step < stepsInTurn; ++step) engine->step();
            engine->seconds += static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
            engine->stretch += worstStretch(*engine, scene.softBodies[0], edges);
        }
    }
    for (const std::unique_ptr<Engine>& engine : engines) {
        std::printf("| %s | %s | %.2f | ", engine == engines[0] ? title : "", engine->name.c_str(),
                    1000 * engine->seconds / (turns * stepsInTurn));
        if (!edges.empty()) std::printf("%.2f%%", 100 * engine->stretch / turns);
        std::puts(" |");
    }
    std::fflush(stdout);
}

}  // namespace

int main() {
    const JoltLibrary library;
    std::puts("| scene | engine | ms a step | stretch |\n| --- | --- | --- | --- |");
    race("a cloth of 128 × 128", cloth(1), {5, 20});
    race("200 ropes", ropes(1), {5, 20});
    race("50 solids, apart", solidsApart(1), {5});
    race("50 solids in a heap", solidsHeaped(1), {});
    race("a cloth of 405 × 405", cloth(10), {});
    race("2,000 ropes", ropes(10), {});
    race("500 solids in ten heaps", solidsHeaped(10), {});
}
