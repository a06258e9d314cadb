#include "scene/read_shapes.hpp"

#include <algorithm>
#include <utility>

#include "math/vector.hpp"

namespace hazumi::format {
namespace {

constexpr std::array primitiveNames{"sphere", "box", "cube", "capsule", "cylinder", "cone", "prism"};
constexpr std::array lookTypes{"primitive", "model"};

template <class T>
T readSimple(Members& meta) {
    T shape;
    readKeys(meta, shape);
    meta.get("offset", shape.offset, rules::place);
    return shape;
}

template <class T>
T readRound(Members& meta, Json where) {
    T shape = readSimple<T>(meta);
    if (shape.radius == 0 && shape.topRadius.value_or(0) == 0)
        where.find("meta").find("radius").expected("a number above 0");
    return shape;
}

template <class T>
T readGrid(Members& meta, Json where) {
    auto field = readSimple<T>(meta);
    const std::uint64_t samples = std::uint64_t{field.columns} * field.rows;
    if (samples == 0 || field.heights.size() != samples) {
        where.fail("expected \"columns\" times \"rows\" numbers in \"heights\", found " +
                   std::to_string(field.heights.size()) + " for " + std::to_string(field.columns) + " by " +
                   std::to_string(field.rows));
    }
    return field;
}

void readFaces(Json faces, Mesh& mesh) {
    const Rule corner{0, static_cast<double>(mesh.vertices.size()) - 1, "a face lists vertices, counted from 0"};
    mesh.faceSizes.reserve(listSize(faces, {.most = limits::meshTriangles}));
    for (const Json face : faces) {
        const std::size_t corners = listSize(face, corner);
        if (corners < 3) face.fail("expected at least 3 corners, found " + std::to_string(corners), corner.hint);
        for (const Json index : face) read(index, mesh.indices.emplace_back(), corner);
        mesh.faceSizes.push_back(static_cast<std::uint32_t>(corners));
    }
    if (mesh.faceSizes.empty()) faces.fail("the list is empty", "without \"faces\", the shape is the convex hull");
    if (mesh.indices.size() == 3 * mesh.faceSizes.size()) mesh.faceSizes = {};
}

Shape shifted(const Shape& shape, Vec3 offset) {
    if (offset == Vec3{}) return shape;
    return Compound{.parts = {Part{.shape = shape}}, .offset = offset};
}

/// The solid that a look encloses, with the settings that `mesh` was given.
Shape solidOfLook(const Shape& look, Mesh mesh, bool convex) {
    const Mesh* drawn = std::get_if<Mesh>(&look.kind());
    if (drawn == nullptr) return shifted(look, mesh.offset);
    mesh.offset += drawn->offset;
    if (convex) return Hull{drawn->vertices, mesh.offset};
    mesh.vertices = drawn->vertices;
    mesh.indices = drawn->indices;
    mesh.faceSizes = drawn->faceSizes;
    return mesh == *drawn ? look : Shape(std::move(mesh));
}

Shape readFree(Members& meta, Json where, const Shape& look, bool convex) {
    Mesh mesh;
    readKeys(meta, mesh);
    const Json faces = meta.take("faces");
    if (mesh.vertices.empty()) {
        if (faces) faces.fail("the faces have no \"vertices\" to index");
        if (where.find("meta").find("vertices") || look == Shape())
            where.fail("the shape has no vertices", "list them in \"meta\", or give the object a model");
        return solidOfLook(look, std::move(mesh), convex);
    }
    if (!faces || convex) return Hull{std::move(mesh.vertices), mesh.offset};
    readFaces(faces, mesh);
    return mesh;
}

}  // namespace

void ShapeReader::readNamed(Json shapes) {
    if (!shapes.isObject()) shapes.expected("an object in braces", "each key names a shape");
    names_ = shapes;
    for (const Json name : shapes) {
        Entry entry = readEntry(name.value(), {});
        if (!named_.emplace(name.string(), std::move(entry)).second) name.fail("the key is given twice");
    }
}

void ShapeReader::readLook(Members& members, SceneObject& object, bool needed) {
    members.exclude("arg", "look");
    if (const Json look = members.take("look")) object.look = readShape(look, {});
    const Json type = members.take("type");
    const bool isModel = type && choose(type, lookTypes) == 1;
    const char* hint = isModel ? "it names the model's file" : "it names the primitive, such as \"sphere\"";
    const Json arg = type && needed ? members.require("arg", hint) : members.take("arg");
    if (!arg) return;
    if (!isModel) {
        object.look = primitives_[choose(arg, primitiveNames)];
        return;
    }
    read(arg, object.model, rules::name);
    if (arg.failed()) return;
    const Result<Shape>& model = loadModel(object.model);
    if (model) {
        object.look = *model;
    } else if (needed) {
        arg.fail(printable(model.error().message()), "", model.error().code());
    } else {
        arg.warn(printable(model.error().message()) + "; the object is drawn as its shape");
    }
}

const Result<Shape>& ShapeReader::loadModel(const std::string& file) {
    if (const auto found = models_.find(file); found != models_.end()) return found->second;
    Result<Mesh> mesh = options_.loadModel ? options_.loadModel(file)
                                           : Error(ErrorCode::BadFile, "models cannot be loaded here: " + quoted(file));
    return models_.emplace(file, mesh ? Result<Shape>(std::move(*mesh)) : mesh.error()).first->second;
}

Shape ShapeReader::readShape(Json json, const Shape& look) {
    const auto found = known_.find(json.source());
    if (found != known_.end() && (!found->second.entry.usesLook || found->second.look == look))
        return found->second.entry.shape;
    const Entry entry = readEntry(json, look);
    known_.insert_or_assign(json.source(), Known{entry, look});
    return entry.shape;
}

ShapeReader::Entry ShapeReader::findNamed(Json name) {
    if (const auto found = named_.find(name.string()); found != named_.end()) return found->second;
    NearestWord nearest(name.string());
    for (const Json known : names_)
        if (named_.contains(known.string())) nearest.consider(known.string());
    name.fail("no shape named " + quoted(name.string()) + " comes before this in \"shapes\"" + nearest.suggestion(),
              R"(a shape in place is written {"type": "sphere", "meta": {"radius": 1}})");
    return {};
}

ShapeReader::Entry ShapeReader::readEntry(Json json, const Shape& look) {
    if (json.isString()) return findNamed(json);
    Members members(json, R"(such as {"type": "sphere", "meta": {"radius": 1}})");
    return readEntry(json, members, look);
}

ShapeReader::Entry ShapeReader::readEntry(Json json, Members& members, const Shape& look) {
    const Json typeName = members.require("type", "it names the kind of shape, such as \"box\"");
    if (!typeName) return {};
    const std::string_view type = rules::shapeNames[choose(typeName, rules::shapeNames)];
    Members meta(members.take("meta"));
    if (type == "sphere") return {readSimple<Sphere>(meta)};
    if (type == "box" || type == "cube") return {readSimple<Box>(meta)};
    if (type == "capsule") return {readRound<Capsule>(meta, json)};
    if (type == "cylinder") return {readRound<Cylinder>(meta, json)};
    if (type == "cone") return {readSimple<Cone>(meta)};
    if (type == "prism") return {readSimple<Prism>(meta)};
    if (type == "plane") return {readSimple<Plane>(meta)};
    if (type == "heightField") return {readGrid<HeightField>(meta, json)};
    if (type == "terrain") return {readGrid<Terrain>(meta, json)};
    if (type == "compound") return readCompound(meta, json, look);
    if (type == "none") return {};
    return {.shape = readFree(meta, json, look, type == "hull"), .usesLook = !json.find("meta").find("vertices")};
}

ShapeReader::Entry ShapeReader::readPart(Json json, const Shape& look, Part& part) {
    if (json.isString()) return findNamed(json);
    Members members(json);
    readKeys(members, part);
    members.exclude("type", "shape");
    const Json shape = members.take("shape");
    return shape ? readEntry(shape, look) : readEntry(json, members, look);
}

ShapeReader::Entry ShapeReader::readCompound(Members& meta, Json where, const Shape& look) {
    Compound compound;
    Entry whole{.parts = 0};
    meta.get("offset", compound.offset, rules::place);
    const Json shapes = meta.take("shapes");
    if (!shapes || listSize(shapes, {.most = limits::parts}) == 0)
        where.fail("the compound has no parts", "list them in \"meta\": {\"shapes\": [...]}");
    for (const Json json : shapes) {
        Part& part = compound.parts.emplace_back();
        const Entry entry = readPart(json, look, part);
        part.shape = entry.shape;
        whole.parts += entry.parts;
        whole.depth = std::max(whole.depth, entry.depth + 1);
        whole.usesLook = whole.usesLook || entry.usesLook;
        where.exceeds(static_cast<double>(whole.parts), limits::parts, "parts");
    }
    if (where.exceeds(whole.depth, limits::compoundDepth, "nested compounds") || where.failed()) return {};
    whole.shape = std::move(compound);
    return whole;
}

}  // namespace hazumi::format
