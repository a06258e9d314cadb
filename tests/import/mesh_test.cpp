#include <limits>
#include <random>

#include "small_files.hpp"

namespace hazumi {
namespace {

const std::string cornerObj = "v 0 0 0\nv 1 0 0\nv 0 2 0\nv 0 0 3\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n";
const std::string cornerGltf = R"({"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}],)" + cornerJson + "}";

Result<Mesh> meshOf(const std::string& file, const std::string& bytes, const std::string& buffer = cornerBytes()) {
    return importMesh(file, readerOf({{file, bytes}, {"corner.bin", buffer}}));
}

std::vector<float> vertexOf(std::size_t corner) {
    const auto first = cornerVertices.begin() + 3 * static_cast<std::ptrdiff_t>(cornerIndices[corner]);
    return {first, first + 3};
}

std::string textStl() {
    std::string text = "solid vertex\n";
    for (std::size_t i = 0; i < cornerIndices.size(); ++i) {
        text += i % 3 == 0 ? "facet normal nan nan nan\n outer loop\n  vertex" : "  vertex";
        for (const float number : vertexOf(i)) text += " " + std::to_string(number);
        text += i % 3 == 2 ? "\n endloop\nendfacet\n" : "\n";
    }
    return text + "endsolid\n";
}

std::string binaryStl() {
    std::string bytes = "solid, but binary" + std::string(63, ' ') + bytesOf<std::uint32_t>({4});
    for (std::size_t i = 0; i < cornerIndices.size(); ++i)
        bytes += std::string(i % 3 == 0 ? 12 : 0, '\0') + bytesOf(vertexOf(i)) + std::string(i % 3 == 2 ? 2 : 0, '\0');
    return bytes;
}

std::string glbOf(std::string json = replaced(cornerGltf, R"("uri": "corner.bin",)", "")) {
    json.resize((json.size() + 3) / 4 * 4, ' ');
    const auto size = static_cast<std::uint32_t>(json.size());
    return "glTF" + bytesOf<std::uint32_t>({2, 28 + size + 72, size}) + "JSON" + json + bytesOf<std::uint32_t>({72}) +
           std::string("BIN\0", 4) + cornerBytes();
}

void expectTheCorner(const Result<Mesh>& mesh) {
    ASSERT_TRUE(mesh) << mesh.error().message();
    EXPECT_EQ(mesh->vertices, (std::vector<Vec3>{{0, 0, 0}, {0, 2, 0}, {1, 0, 0}, {0, 0, 3}}));
    EXPECT_EQ(mesh->indices, (std::vector<std::uint32_t>{0, 1, 2, 0, 2, 3, 0, 3, 1, 2, 1, 3}));
}

TEST(MeshFiles, EveryFormatGivesOneWeldedMesh) {
    expectTheCorner(meshOf("a.obj", cornerObj));
    expectTheCorner(meshOf("a.stl", textStl()));
    expectTheCorner(meshOf("角.STL", binaryStl()));
    expectTheCorner(meshOf("a.gltf", cornerGltf));
    expectTheCorner(meshOf("a.gltf.GLB", glbOf()));
    expectTheCorner(
        meshOf("a.gltf", replaced(cornerGltf, "corner.bin",
                                  "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAA"
                                  "AAAEAAAAAAAAAAAAAAAAAAAEBAAAACAAEAAAABAAMAAAADAAIAAQACAAMA")));
}

TEST(MeshFiles, TextAsPeopleSaveItReadsTheSame) {
    for (const auto& [file, text] : Files{{"a.obj", cornerObj}, {"a.stl", textStl()}}) {
        expectTheCorner(meshOf(file, "\xEF\xBB\xBF" + text));
        expectTheCorner(meshOf(file, replaced(text, "\n", " \r\n\r\n")));
        expectTheCorner(meshOf(file, replaced(text, "\n", "\r")));
        expectTheCorner(meshOf(file, replaced(text, " ", "\t ")));
        EXPECT_TRUE(refused(meshOf(file, "\xFF\xFE" + text), "UTF-16"));
    }
    EXPECT_TRUE(refused(meshOf("a.obj", std::string("v\0 \0", 4)), "UTF-16"));
    EXPECT_TRUE(refused(importScene("a.fbx", readerOf({{"a.fbx", "Kaydara FBX"}})), "give a .json, .gltf"));
    expectTheCorner(meshOf("a.stl", replaced(textStl(), "  vertex", "VERTEX")));
    expectTheCorner(meshOf("a.obj",
                           "mtllib gone.mtl\nv -0 0 0 1 0 0 # red\nv +1. 0 0\nv 0 .2e1 \\\n 0\nv 0 0 3E0\nvn 0 1 0\n"
                           "v 9 9 9\nf -5/1/1 -3//1 -4/2\nf 1 2 4\nl 1 5\nf 1 1 2\nf 1 4 3\nf 2 3 4"));
}

/// The one warning about a mesh that is opened alone, which a scene with it as a model must pass on.
std::string warningAbout(const std::string& file, const std::string& bytes) {
    const ReadFile read = readerOf({{file, bytes},
                                    {"corner.bin", cornerBytes()},
                                    {"a.json", R"({"type": "model", "physics": {}, "arg": ")" + file + "\"}"}});
    const Result<Scene> alone = importScene(file, read), inScene = importScene("a.json", read);
    if (!alone || !inScene || alone->warnings.empty() || inScene->warnings.size() != 1) return "not one warning";
    EXPECT_EQ(inScene->warnings[0].text, alone->warnings[0].text);
    return alone->warnings[0].text;
}

TEST(MeshFiles, ABlemishGetsAWarningAndChangesNothing) {
    const std::string nul(3, '\0'), stub = "facet\nvertex 0 0 0\nvertex 9 9 9\nendfacet\nendsolid";
    const std::vector<std::array<std::string, 3>> cases{
        {"a.obj", cornerObj + "f 1 2\nf 1\nf\n", "a.obj:9: warning: faces with fewer than 3 corners"},
        {"a.obj", cornerObj + "surf 0 1 0 1 1 2 3 4\n", "free-form"},
        {"a.stl", replaced(textStl(), "solid vertex", "solid a" + nul), "NUL"},
        {"a.stl", replaced(textStl(), "solid vertex", "solid" + nul + "\r\n"), "NUL"},
        {"a.stl", replaced(textStl(), "endsolid\n", "endsolid" + nul), "NUL"},
        {"a.stl", replaced(textStl(), "endsolid", stub), "fewer than 3"},
        {"a.gltf", replaced(cornerGltf, R"("nodes")", R"("extensionsUsed": ["MSFT_lod"], "nodes")"), "MSFT_lod"},
        {"a.gltf", replaced(cornerGltf, R"("mesh": 0)", R"("mesh": 0, "extensions": {"EXT_bend": {}})"), "EXT_bend"},
        {"a.gltf", replaced(cornerGltf, R"("nodes")", R"("extensionsUsed": ["KHR_interactivity"], "nodes")"),
         "KHR_inter"},
    };
    for (const auto& [file, bytes, words] : cases) {
        expectTheCorner(meshOf(file, bytes));
        EXPECT_PRED_FORMAT2(testing::IsSubstring, words, warningAbout(file, bytes));
    }
}

TEST(Stl, AFacetOfFourCornersIsTwoTrianglesAndAHeaderMaySayAnything) {
    const std::string square =
        "solid\nfacet\nvertex 0 0 0\nvertex 1 0 0\nvertex 1 1 0\nvertex 0 1 0\nendfacet\nendsolid";
    EXPECT_EQ(meshOf("a.stl", square)->indices, (std::vector<std::uint32_t>{0, 1, 2, 0, 2, 3}));
    expectTheCorner(meshOf("a.stl", replaced(binaryStl(), "solid, but binary", "solid\nfacet  here")));
}

TEST(GltfMeshes, InstancesAreScaledTurnedAndMovedWithinTheirNode) {
    std::string json = replaced(cornerGltf, R"({"mesh": 0})", R"({"mesh": 0, "translation": [0, 10, 0], "extensions":
        {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 2, "ROTATION": 3, "SCALE": 4}}}})");
    json = replaced(json, R"("SCALAR"})", R"("SCALAR"},
        {"bufferView": 2, "componentType": 5126, "count": 2, "type": "VEC3"},
        {"bufferView": 2, "byteOffset": 24, "componentType": 5126, "count": 2, "type": "VEC4"},
        {"bufferView": 2, "byteOffset": 56, "componentType": 5126, "count": 2, "type": "VEC3"})");
    json =
        replaced(replaced(json, "24}]", R"(24}, {"buffer": 0, "byteOffset": 72, "byteLength": 80}])"), "72}]", "152}]");
    const std::string buffer = cornerBytes() + bytesOf<float>({0, 0, 0, 7, 0, 0}) +
                               bytesOf<float>({0, 0, 0, 1, 0, 0, 1, 1}) + bytesOf<float>({1, 1, 1, -4, 1, 1});
    const Result<Mesh> mesh = meshOf("a.gltf", json, buffer);
    ASSERT_TRUE(mesh) << mesh.error().message();
    EXPECT_NEAR(volumeOf(*mesh), 1 + 4, 1e-4);
    EXPECT_TRUE(isNear(mesh->vertices.at(5), {7, 10 - 4, 0}));  // from (1, 0, 0), a quarter turn about z
    EXPECT_TRUE(refused(meshOf("a.gltf", replaced(json, R"("SCALE": 4)", R"("SCALE": 0)"), buffer), "each instance"));
}

TEST(Obj, PolygonsStayWhole) {
    const Result<Mesh> mesh = meshOf("a.obj", "v 0 0 0\nv 2 0 0\nv 2 2 0\nv 1.5 0.5 0\nf 1 2 3 4\nf 1 2 2 3 1");
    EXPECT_EQ(mesh->indices, (std::vector<std::uint32_t>{0, 1, 2, 3, 0, 1, 2}));
    EXPECT_EQ(mesh->faceSizes, (std::vector<std::uint32_t>{4, 3}));
}

TEST(MeshFiles, BadOnesAreRefusedWithTheirCause) {
    EXPECT_TRUE(refused(meshOf("a.obj", "v 0 0 0\r\nv 1,5 0 0"), "a.obj:2: error: expected a number, found \"1,5\""));
    EXPECT_TRUE(refused(meshOf("a.obj", "v 0 nan 0"), "\"nan\""));
    EXPECT_TRUE(refused(meshOf("a.obj", "v 0 1e999 0"), "limit"));
    EXPECT_TRUE(refused(meshOf("a.obj", "v 0 1"), "3 coordinates"));
    EXPECT_TRUE(refused(meshOf("a.obj", cornerObj + "f 1 2 5"), "vertex 5"));
    for (const char* face : {"f 0 1 2", "f 1 2 -5", "f 1 2 x", "f 1 2 4294967299"})
        EXPECT_TRUE(refused(meshOf("a.obj", cornerObj + face), "a.obj:9:"));
    EXPECT_TRUE(refused(meshOf("a.obj", "v 0 0 0"), "no faces"));
    EXPECT_TRUE(refused(meshOf("a.stl", ""), "empty"));
    EXPECT_TRUE(refused(meshOf("a.stl", binaryStl().substr(0, 200)), "cut short"));
    EXPECT_TRUE(refused(meshOf("a.stl", textStl().substr(0, textStl().rfind("endloop"))), "cut short"));
    EXPECT_TRUE(refused(meshOf("a.stl", replaced(textStl(), "endsolid", "")), "cut short"));
    EXPECT_TRUE(refused(meshOf("a.glb", glbOf().substr(0, glbOf().size() - 8)), "cut short"));
    EXPECT_TRUE(refused(meshOf("a.glb", "version https://git-lfs"), "Git LFS"));
    EXPECT_TRUE(refused(meshOf("a.fbx", cornerObj), ".obj, .stl"));
}

TEST(GltfMeshes, NodesPlaceTheirMeshesAndMirroredOnesStillFaceOutward) {
    const std::string nodes = R"([{"scale": [-2, 1, 1], "children": [1]}, {"mesh": 0, "translation": [5, 0, 0]},
                                  {"mesh": 0}], "scenes": [{"nodes": [0]}])";
    const Result<Mesh> mesh = meshOf("a.gltf", replaced(cornerGltf, R"([{"mesh": 0}])", nodes));
    ASSERT_TRUE(mesh);
    EXPECT_EQ(mesh->vertices.size(), 4U);
    EXPECT_EQ(mesh->vertices[0], (Vec3{-10, 0, 0}));
    EXPECT_NEAR(volumeOf(*mesh), 2, 1e-9);
}

TEST(GltfMeshes, StripsMorphsSkinsAndSparseAccessorsAreApplied) {
    const auto volume = [](const std::string& json, const std::string& buffer = cornerBytes()) {
        const Result<Mesh> mesh = meshOf("a.gltf", json, buffer);
        EXPECT_TRUE(mesh) << mesh.error().message();
        return mesh ? volumeOf(*mesh) : 0;
    };
    const std::string strip = bytesOf(cornerVertices) + bytesOf<std::uint16_t>({0, 2, 1, 3, 0, 2, 2, 2, 2, 2, 2, 2});
    EXPECT_NEAR(volume(replaced(cornerGltf, R"("indices": 1)", R"("indices": 1, "mode": 5)"), strip), 1, 1e-9);

    // Adding the vertices to themselves doubles each length.
    const std::string morph =
        replaced(cornerGltf, R"(1}]}])", R"(1, "targets": [{"POSITION": 0}]}], "weights": [1]}])");
    EXPECT_NEAR(volume(morph), 8, 1e-9);
    EXPECT_NEAR(volume(replaced(morph, R"({"mesh": 0})", R"({"mesh": 0, "weights": [2]})")), 27, 1e-9);

    // Indices 0 and 2 take the first two vertices: the corner loses its height.
    const std::string sparse = R"("VEC3", "sparse": {"count": 2, "values": {"bufferView": 0},
                                                     "indices": {"bufferView": 1, "componentType": 5123}})";
    EXPECT_EQ(meshOf("a.gltf", replaced(cornerGltf, R"("VEC3")", sparse))->vertices.size(), 3U);

    // One joint, stretched three times, holds every vertex. The skinned node's own scale does not count.
    std::string skin = replaced(cornerGltf, R"([{"mesh": 0}])", R"([{"mesh": 0, "skin": 0, "scale": [5, 5, 5]},
                                {"scale": [3, 1, 1]}], "skins": [{"joints": [1]}])");
    skin = replaced(skin, R"("POSITION": 0)", R"("POSITION": 0, "JOINTS_0": 2, "WEIGHTS_0": 3)");
    skin = replaced(skin, R"("SCALAR"})", R"("SCALAR"}, {"componentType": 5121, "count": 4, "type": "VEC4"},
                    {"bufferView": 2, "componentType": 5121, "normalized": true, "count": 4, "type": "VEC4"})");
    skin = replaced(replaced(skin, "24}", R"(24}, {"buffer": 0, "byteOffset": 72, "byteLength": 16})"), "72}]", "88}]");
    EXPECT_NEAR(volume(skin, cornerBytes() + bytesOf<std::uint32_t>({255, 255, 255, 255})), 3, 1e-5);
}

TEST(GltfMeshes, BadValuesAreRefusedByTheirPath) {
    const std::vector<std::array<const char*, 3>> cases{
        {R"("count": 4)", R"("count": 5)", "accessors[0]: it ends at byte 60"},
        {R"("count": 4)", R"("count": 3)", "meshes[0].primitives[0].indices"},
        {R"("count": 4)", R"("count": -4)", "accessors[0].count"},
        {R"("count": 4)", R"("count": 4, "byteOffset": 4294967292)", "accessors[0]: it ends"},
        {R"("byteOffset": 48)", R"("byteOffset": 4294967295)", "bufferViews[1]"},
        {R"("byteLength": 48)", R"("byteLength": 48, "byteStride": 0)", "bufferViews[0].byteStride"},
        {R"("byteLength": 72)", R"("byteLength": 73)", "buffers[0]"},
        {R"("byteLength": 72)", R"("byteLength": 0)", "bufferViews[0]"},
        {R"("bufferView": 1)", R"("bufferView": 2)", "accessors[1].bufferView"},
        {R"("POSITION": 0)", R"("POSITION": 1)", "accessors[1].type"},
        {R"("mesh": 0)", R"("mesh": 1)", "nodes[0].mesh"},
        {R"("mesh": 0)", R"("mesh": 0, "translation": "up")", "nodes[0].translation"},
        {R"("mesh": 0)", R"("mesh": 0, "children": [0])", "cycle"},
        {R"("mesh": 0})", R"("children": [1, 1]}, {})", "nodes[0].children[1]"},
        {"corner.bin", "gone.bin", "gone.bin"},
        {"corner.bin", "https://example.invalid/corner.bin", "network"},
        {"2.0", "1.0", "asset.version"},
        {R"("2.0")", R"("2.9", "minVersion": "2.9")", "asset.minVersion"},
        {R"("nodes")", R"("extensionsRequired": ["KHR_draco_mesh_compression"], "nodes")", "Draco"},
        {R"("nodes")", R"("extensionsRequired": ["EXT_meshopt_compression"], "nodes")", "EXT_meshopt_compression"},
    };
    for (const auto& [from, to, words] : cases)
        EXPECT_TRUE(refused(meshOf("a.gltf", replaced(cornerGltf, from, to)), words)) << to;
    const std::string notANumber = bytesOf<float>({std::numeric_limits<float>::quiet_NaN()}) + cornerBytes().substr(4);
    EXPECT_TRUE(refused(meshOf("a.gltf", cornerGltf, notANumber), "not a number"));
}

TEST(GltfMeshes, AFileThatAsksForEndlessWorkIsRefused) {
    std::string nodes = "[";
    for (int i = 0; i < 5000; ++i) nodes += R"({"mesh": 0},)";
    std::string weights = R"("weights": [)";
    for (int i = 0; i < 1000; ++i) weights += "0,";
    const std::string json = replaced(cornerGltf, R"([{"mesh": 0}])", nodes + "{}]");
    const Result<Mesh> mesh = meshOf("a.gltf", replaced(json, R"("primitives")", weights + R"(0], "primitives")"));
    ASSERT_FALSE(mesh);
    EXPECT_EQ(mesh.error().code(), ErrorCode::LimitExceeded);
}

TEST(MeshFiles, SideFilesAreFoundBesideTheFileThatNamesThem) {
    const Files files{{"game/level.json", R"({"type": "model", "arg": "art\\a.gltf", "physics": {}})"},
                      {"game/art/a.gltf", replaced(cornerGltf, "corner.bin", "a%20b+c.bin")},
                      {"game/art/a b+c.bin", cornerBytes()}};
    const Result<Scene> scene = importScene("game/level.json", readerOf(files));
    ASSERT_TRUE(scene) << scene.error().message();
    expectTheCorner(std::get<Mesh>(scene->objects[0].body.shape.kind()));
}

TEST(MeshFiles, DamagedOnesGiveAnErrorOrASoundMesh) {
    std::minstd_rand random(7);
    const Files files{{"a.obj", cornerObj}, {"a.stl", textStl()}, {"b.stl", binaryStl()}, {"a.glb", glbOf()}};
    for (const auto& [file, whole] : files) {
        for (int trial = 0; trial < 1000; ++trial) {
            std::string bytes = whole;
            const char replacement = trial % 2 == 0 ? static_cast<char>(random()) : bytes[random() % bytes.size()];
            bytes[random() % bytes.size()] = replacement;
            if (trial % 10 == 0) bytes.resize(random() % bytes.size());
            const Result<Mesh> mesh = meshOf(file, bytes);
            if (!mesh) continue;
            for (const std::uint32_t index : mesh->indices) ASSERT_LT(index, mesh->vertices.size());
            for (const Vec3& vertex : mesh->vertices) ASSERT_LT(length(vertex), 2e9f);
        }
    }
}

}  // namespace
}  // namespace hazumi
