// What the C++ peer drivers share: the scene reader and the command line of `hazumi run`.
//
// A driver is one class, handed to driver::run:
//   static constexpr bool threaded;           whether --threads means anything to it
//   Engine(const Scene&, int threads);
//   void step();                              the only call that is timed
//   State state(size_t body) const;           by index into Scene::bodies
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <fstream>
#include <iostream>
#include <map>
#include <nlohmann/json.hpp>
#include <numbers>
#include <numeric>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>
#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace driver {

using Json = nlohmann::json;
using Vec = std::array<double, 3>;
using Rot = std::array<double, 4>;  // x y z w
using Axes = std::array<bool, 3>;

// One piece of a shape, with initScale applied. A prism is a hull; a compound is several parts.
struct Part {
    enum Kind { Sphere, Box, Capsule, Cylinder, Hull, Mesh } kind = Sphere;
    Vec offset{};  // zero for hulls and meshes, whose points include it
    Vec half{};    // a box's half edges; (radius, half height, radius) for the round kinds
    std::vector<Vec> points;
    std::vector<int> triangles;
};
using Shape = std::vector<Part>;

struct Body {
    enum Motion { Fixed, Kinematic, Dynamic } motion = Dynamic;
    std::string name;
    size_t shape = 0;  // index into Scene::shapes; equal shapes are shared
    Vec position{}, velocity{}, spin{};
    Rot rotation{};
    double mass = 1, restitution = 0, friction = 0.5;
    std::optional<Vec> inertia;
    Axes lockPos{}, lockRot{};
    bool solid = true;
};

struct Joint {
    enum Kind { Ball, Hinge, Slider, Fixed } kind = Ball;
    size_t a = 0;
    std::optional<size_t> b;  // none: the world
    Vec anchor{}, axis{};
};

struct Scene {
    Vec gravity{};
    double deltaTime = 0;
    bool sleep = true;
    std::optional<int> substeps;
    std::vector<Shape> shapes;
    std::vector<Body> bodies;
    std::vector<Joint> joints;
};

using State = std::array<double, 13>;  // the CSV's columns px..wz

[[noreturn]] inline void unsupported(const std::string& what) { throw std::runtime_error("unsupported: " + what); }

// A scene that asks for more than the drivers pass on is refused, so that no engine is blamed for ignoring it.
inline void allowOnly(const Json& record, std::initializer_list<std::string_view> keys) {
    for (const auto& item : record.items())
        if (std::find(keys.begin(), keys.end(), item.key()) == keys.end()) unsupported(item.key());
}

inline Vec times(const Vec& a, const Vec& b) { return {a[0] * b[0], a[1] * b[1], a[2] * b[2]}; }
inline Vec plus(const Vec& a, const Vec& b) { return {a[0] + b[0], a[1] + b[1], a[2] + b[2]}; }

inline Rot fromEuler(const Vec& e) {
    const double sx = std::sin(e[0] / 2), sy = std::sin(e[1] / 2), sz = std::sin(e[2] / 2);
    const double cx = std::cos(e[0] / 2), cy = std::cos(e[1] / 2), cz = std::cos(e[2] / 2);
    return {sx * cy * cz + cx * sy * sz, cx * sy * cz - sx * cy * sz, cx * cy * sz + sx * sy * cz,
            cx * cy * cz - sx * sy * sz};
}

inline std::vector<Vec> prismCorners(int sides, double radius, double height) {
    std::vector<Vec> corners;
    for (int k = 0; k < sides; ++k) {
        const double angle = 2 * std::numbers::pi * k / sides;
        for (double y : {-height / 2, height / 2})
            corners.push_back({radius * std::sin(angle), y, radius * std::cos(angle)});
    }
    return corners;
}

inline void readShape(const Json& json, const Vec& scale, Vec offset, bool fixed, Shape& shape) {
    const std::string type = json.at("type");
    const Json& meta = json.at("meta");
    offset = plus(offset, meta.value("offset", Vec{}));
    if (type == "compound") {
        for (const Json& child : meta.at("shapes")) readShape(child, scale, offset, fixed, shape);
        return;
    }
    Part part;
    if (type == "box") {
        part.kind = Part::Box;
        part.half = times(meta.at("size").get<Vec>(), {0.5, 0.5, 0.5});
    } else if (type == "sphere" || type == "capsule" || type == "cylinder") {
        part.kind = type == "sphere" ? Part::Sphere : type == "capsule" ? Part::Capsule : Part::Cylinder;
        if (scale[0] != scale[2] || (part.kind != Part::Cylinder && scale[0] != scale[1]))
            unsupported("stretched " + type);
        const double radius = meta.at("radius");
        part.half = {radius, part.kind == Part::Sphere ? 0 : meta.at("height").get<double>() / 2, radius};
    } else if (type == "prism") {
        part.kind = Part::Hull;
        part.points = prismCorners(meta.at("sides"), meta.at("radius"), meta.at("height"));
    } else if (type == "free") {
        part.kind = meta.contains("faces") ? Part::Mesh : Part::Hull;
        if (part.kind == Part::Mesh && !fixed) unsupported("a moving shape with faces");
        meta.at("vertices").get_to(part.points);
        if (part.kind == Part::Mesh)
            for (const auto& face : meta["faces"].get<std::vector<std::vector<int>>>())
                for (size_t i = 2; i < face.size(); ++i)
                    part.triangles.insert(part.triangles.end(), {face[0], face[i - 1], face[i]});
        for (int index : part.triangles)
            if (size_t(index) >= part.points.size())
                throw std::runtime_error("a face names a vertex that does not exist");
    } else {
        unsupported("shape " + type);
    }
    part.half = times(part.half, scale);
    for (Vec& point : part.points) point = times(plus(point, offset), scale);
    if (part.points.empty()) part.offset = times(offset, scale);
    shape.push_back(std::move(part));
}

inline Axes readAxes(const Json& names) {
    const auto has = [&](const char* axis) { return std::find(names.begin(), names.end(), axis) != names.end(); };
    return {has("x"), has("y"), has("z")};
}

inline Body readBody(const Json& object) {
    const Json& physics = object["physics"];
    allowOnly(physics, {"shape", "fixed", "kinematic", "weight", "inertia", "reflectCoef", "staticFricCoef",
                        "dynamicFricCoef", "lockPos", "lockRot", "actions"});
    Body body;
    body.motion = physics.value("fixed", false)       ? Body::Fixed
                  : physics.value("kinematic", false) ? Body::Kinematic
                                                      : Body::Dynamic;
    body.position = object.value("initPos", Vec{});
    body.rotation = fromEuler(object.value("initRot", Vec{}));
    body.mass = physics.value("weight", 1.0);
    body.restitution = physics.value("reflectCoef", 0.0);
    body.friction = physics.value("dynamicFricCoef", physics.value("staticFricCoef", 0.5));
    if (physics.contains("inertia")) body.inertia = physics["inertia"].get<Vec>();
    body.lockPos = readAxes(physics.value("lockPos", Json::array()));
    body.lockRot = readAxes(physics.value("lockRot", Json::array()));
    if (body.motion != Body::Fixed)
        for (int i = 0; i < 3; ++i) {
            body.velocity[i] = body.lockPos[i] ? 0 : object.value("initVel", Vec{})[i];
            body.spin[i] = body.lockRot[i] ? 0 : object.value("initAngVel", Vec{})[i];
        }
    body.solid = !physics.contains("actions");
    for (const Json& action : physics.value("actions", Json::array())) {
        const std::string type = action.at("type");
        if (type == "push")
            body.solid = true;
        else if (type != "sense")
            unsupported(type + " action");
    }
    return body;
}

inline Joint readJoint(const Json& json, const std::map<std::string, size_t>& bodies) {
    static const std::map<std::string, Joint::Kind> kinds{
        {"ball", Joint::Ball}, {"hinge", Joint::Hinge}, {"slider", Joint::Slider}, {"fixed", Joint::Fixed}};
    const auto body = [&](const std::string& name) {
        if (!bodies.contains(name)) throw std::runtime_error("a joint names no body: " + name);
        return bodies.at(name);
    };
    const std::string type = json.at("type");
    if (!kinds.contains(type)) unsupported(type + " joint");
    allowOnly(json, {"type", "a", "b", "anchor", "axis"});
    Joint joint{kinds.at(type), body(json.at("a")), {}, json.value("anchor", Vec{}), json.value("axis", Vec{0, 1, 0})};
    if (json.contains("b")) joint.b = body(json["b"]);
    const double length = std::hypot(joint.axis[0], joint.axis[1], joint.axis[2]);
    for (double& component : joint.axis) component /= length;
    return joint;
}

inline Scene readScene(const std::string& path) {
    std::ifstream file(path);
    if (!file) throw std::runtime_error("cannot read " + path);
    Json root = Json::parse(file);
    if (root.contains("physics")) root = Json::array({root});
    if (root.is_array()) root = Json{{"objects", std::move(root)}};
    allowOnly(root, {"version", "world", "objects", "joints"});

    const Json world = root.value("world", Json::object());
    Scene scene;
    scene.gravity = world.value("gravity", Vec{0, -9.81, 0});
    scene.deltaTime = world.value("deltaTime", 1.0 / 60);
    scene.sleep = world.value("sleep", true);
    if (world.contains("substeps")) scene.substeps = world["substeps"].get<int>();

    std::map<std::string, size_t> shapes, bodies;
    const Json& objects = root["objects"];
    for (size_t i = 0; i < objects.size(); ++i) {
        const Json& object = objects[i];
        if (!object.contains("physics")) continue;
        if (!object["physics"].contains("shape")) unsupported("a shape taken from the look");
        Body body = readBody(object);
        const Json& shape = object["physics"]["shape"];
        const Vec scale = object.value("initScale", Vec{1, 1, 1});
        const bool fixed = body.motion == Body::Fixed;
        const auto [entry, isNew] = shapes.try_emplace(Json::array({shape, scale, fixed}).dump(), scene.shapes.size());
        if (isNew) readShape(shape, scale, {}, fixed, scene.shapes.emplace_back());
        body.shape = entry->second;
        body.name = object.value("name", "object" + std::to_string(i));
        bodies[body.name] = scene.bodies.size();
        scene.bodies.push_back(std::move(body));
    }
    for (const Json& json : root["joints"]) {
        Joint& joint = scene.joints.emplace_back(readJoint(json, bodies));
        if (!json.contains("anchor")) joint.anchor = scene.bodies[joint.a].position;
    }
    return scene;
}

struct Options {
    std::string scene, out;
    int steps = 600, threads = 1, every = 1;
    std::optional<double> seconds;
    bool json = false;
};

inline std::optional<Options> readOptions(const std::vector<std::string>& args) try {
    if (args.at(0) != "run") return {};
    Options options;
    for (size_t i = 1; i < args.size(); ++i) {
        const std::string& arg = args[i];
        if (arg == "--json")
            options.json = true;
        else if (arg == "--out")
            options.out = args.at(++i);
        else if (arg == "--steps")
            options.steps = std::stoi(args.at(++i));
        else if (arg == "--seconds")
            options.seconds = std::stod(args.at(++i));
        else if (arg == "--threads")
            options.threads = std::stoi(args.at(++i));
        else if (arg == "--every")
            options.every = std::stoi(args.at(++i));
        else if (options.scene.empty() && !arg.starts_with("--"))
            options.scene = arg;
        else
            return {};
    }
    if (options.scene.empty() || options.steps < 0 || options.seconds.value_or(0) < 0 || options.threads < 1 ||
        options.every < 1)
        return {};
    return options;
} catch (const std::logic_error&) {
    return {};
}

inline std::string csvField(double number) {
    char text[32];
    return {text, std::to_chars(text, text + sizeof text, number).ptr};
}

inline std::string csvField(const std::string& text) {
    if (text.find_first_of(",\"\r\n") == std::string::npos) return text;
    std::string quoted = "\"";
    for (char c : text) quoted.append(c == '"' ? 2 : 1, c);
    return quoted + '"';
}

inline Json timeSummary(std::vector<double> ms) {
    if (ms.empty()) ms.push_back(0);
    std::sort(ms.begin(), ms.end());
    const auto rank = [&](double share) { return ms[size_t(std::ceil(share * double(ms.size()))) - 1]; };
    return {{"mean", std::reduce(ms.begin(), ms.end()) / double(ms.size())},
            {"p50", rank(0.5)},
            {"p99", rank(0.99)},
            {"max", ms.back()}};
}

template <class Engine>
void simulate(const Options& options) {
    const Scene scene = readScene(options.scene);
#ifdef __GLIBC__
    malloc_trim(0);  // so that the parsed JSON is not added to the engine's memory
#endif
    const int steps = options.seconds ? int(std::lround(*options.seconds / scene.deltaTime)) : options.steps;
    const int threads = Engine::threaded ? options.threads : 1;
    Engine engine(scene, threads);

    std::vector<size_t> moving;
    for (size_t i = 0; i < scene.bodies.size(); ++i)
        if (scene.bodies[i].motion != Body::Fixed) moving.push_back(i);

    std::ofstream csv;
    if (!options.out.empty()) {
        csv.open(options.out);
        csv << "step,time,name,px,py,pz,qx,qy,qz,qw,vx,vy,vz,wx,wy,wz\n";
    }
    std::vector<double> ms;
    for (int step = 0; step <= steps; ++step) {
        if (step > 0) {
            const auto start = std::chrono::steady_clock::now();
            engine.step();
            ms.push_back(std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
        }
        if (options.out.empty() || (step % options.every != 0 && step != steps)) continue;
        for (size_t i : moving) {
            csv << step << ',' << csvField(step * scene.deltaTime) << ',' << csvField(scene.bodies[i].name);
            for (double value : engine.state(i)) csv << ',' << csvField(value);
            csv << '\n';
        }
        if (!csv.flush()) throw std::runtime_error("cannot write " + options.out);
    }
    if (!options.json) return;

    uint64_t hash = 0xcbf29ce484222325;  // FNV-1a
    for (size_t i : moving)
        for (uint8_t byte : std::bit_cast<std::array<uint8_t, sizeof(State)>>(engine.state(i)))
            hash = (hash ^ byte) * 0x100000001b3;
    char hex[17];
    std::snprintf(hex, sizeof hex, "%016llx", static_cast<unsigned long long>(hash));
    std::cout << Json{{"steps", steps},
                      {"bodies", moving.size()},
                      {"threads", threads},
                      {"stepMs", timeSummary(ms)},
                      {"hash", hex}}
              << '\n';
}

template <class Engine>
int run(int argc, char** argv) try {
    const auto options = readOptions({argv + 1, argv + argc});
    if (!options) {
        std::cerr << "usage: " << argv[0]
                  << " run SCENE [--steps N | --seconds S] [--threads N] [--out FILE.csv [--every K]] [--json]\n";
        return 2;
    }
    simulate<Engine>(*options);
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}

}  // namespace driver
