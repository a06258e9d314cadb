#include <bit>
#include <cstdlib>
#include <random>
#include <regex>
#include <set>

#include "math/rotation.hpp"
#include "scene/helpers.hpp"
#include "scene/numbers.hpp"

namespace hazumi {
namespace {

template <class T>
const T& shapeOf(const SceneObject& object) {
    return std::get<T>(object.body.shape.kind());
}

void expectNear(const Position& actual, const Position& expected) {
    EXPECT_LT(length(actual - expected), 1e-5) << actual.x << ", " << actual.y << ", " << actual.z;
}

std::string times(int count, const std::string& text) {
    std::string result;
    for (int i = 0; i < count; ++i) result += text;
    return result;
}

TEST(Reader, FillsEachFieldFromItsKey) {
    const Scene scene = parsed(fileText("tests/release/every-key.json"));
    EXPECT_EQ(scene.world, (WorldSettings{{0, -5, 0.1f}, 0.01, 3, false, {{.z = true}, {.x = true}}, 0.2f, 4}));
    const BodyDef& ball = scene.objects.at(1).body;
    EXPECT_EQ(ball.shape, Shape(Sphere{0.3f, {0.1f, 0, 0}}));
    EXPECT_EQ(ball.position, (Position{0.1, 2, 0.001}));
    EXPECT_EQ(ball.rotation, rotationFromEuler(0.1, 0.2, 0.3));
    EXPECT_EQ(ball.velocity, (Vec3{1, 2, 0}));
    EXPECT_EQ(ball.angularVelocity, (Vec3{0, 1, 2}));
    EXPECT_EQ(ball.mass, 3.0f);
    EXPECT_EQ(ball.inertia, (Vec3{1, 2, infinity}));
    EXPECT_EQ(ball.material, (Material{0.3f, 0.7f, 0.5f, 0.01f, Combine::Minimum, Combine::Multiply}));
    EXPECT_EQ(ball.filter, (Filter{0x8000000000000001, 3}));
    EXPECT_EQ(ball.locks, Locks());
    EXPECT_EQ(ball.userData, UINT64_MAX);

    const BodyDef& belt = scene.objects.at(2).body;
    EXPECT_EQ(belt.motion, Motion::Kinematic);
    EXPECT_TRUE(belt.sensor && belt.solid == true && !belt.locks);
    EXPECT_EQ(belt.fields,
              (std::vector<Field>{{Vec3{0, 1, 0}, 3}, {{}, -2, FieldUnit::Acceleration, Falloff::InverseSquare}}));
    EXPECT_EQ(shapeOf<Mesh>(scene.objects.at(5)).faceSizes, (std::vector<std::uint32_t>{4, 3}));
    EXPECT_EQ(scene.objects.at(7).body.solid, false);
    EXPECT_FALSE(scene.objects.at(8).simulated);

    const SceneJoint& axle = scene.joints.at(0);
    EXPECT_TRUE(axle.a == 9 && axle.b == 3U && axle.joint.type == JointType::Wheel);
    EXPECT_EQ(axle.joint.motor, (Motor{.velocity = 2, .maxForce = 5}));
    EXPECT_EQ(scene.joints.at(3).joint.motors.at(0).axis, 2);
    EXPECT_EQ(scene.characters.at(0).character.mass, 50);
}

TEST(Reader, TakesABareObjectOrABareList) {
    EXPECT_EQ(shapeOf<Sphere>(parsed(R"({"type": "primitive", "arg": "sphere", "physics": {}})").objects.at(0)).radius,
              1);
    EXPECT_EQ(parsed(R"([{"name": "first"}, {}])").objects.at(1).name, "object1");
    EXPECT_TRUE(parsed(R"({"version": 1})").objects.empty());
}

TEST(Reader, OneFrictionStandsForBoth) {
    for (const std::string key : {"staticFricCoef", "dynamicFricCoef"}) {
        const Scene scene = parsed(R"({"arg": "box", "physics": {")" + key + R"(": 0.125}})");
        EXPECT_EQ(scene.objects.at(0).body.material, (Material{0, 0.125f, 0.125f}));
    }
}

TEST(Reader, ShapesSpelledAlikeAreShared) {
    const std::string rock =
        R"({"physics": {"shape": {"type": "free", "meta": {"vertices": [[0,0,0],[1,0,0],[0,1,0],[0,0,1]]}}}})";
    const Scene scene = parsed("[" + rock + "," + rock + "]");
    EXPECT_EQ(&shapeOf<Hull>(scene.objects.at(0)), &shapeOf<Hull>(scene.objects.at(1)));
}

TEST(Reader, AModelGivesTheLookAndTheShapeAndIsLoadedOnce) {
    int loads = 0;
    const ParseOptions options{[&](const std::string& file) -> Result<Mesh> {
        ++loads;
        if (file == "lost.obj") return Error(ErrorCode::BadFile, "lost.obj is not there");
        return Mesh{.vertices = {{0, 0, 0}, {file == "big.obj" ? 9.0f : 1.0f, 0, 0}, {0, 1, 0}}, .indices = {0, 1, 2}};
    }};
    const Scene scene = parsed(R"([{"type": "model", "arg": "a.obj", "physics": {}},
        {"type": "model", "arg": "a.obj", "physics": {"shape": {"type": "hull"}}},
        {"type": "model", "arg": "big.obj", "physics": {"shape": {"type": "hull"}}}])",
                               options);
    EXPECT_EQ(loads, 2);
    EXPECT_EQ(shapeOf<Mesh>(scene.objects.at(0)).indices.size(), 3U);
    EXPECT_EQ(shapeOf<Hull>(scene.objects.at(1)).vertices.at(1).x, 1);
    EXPECT_EQ(shapeOf<Hull>(scene.objects.at(2)).vertices.at(1).x, 9);
    EXPECT_TRUE(mentions(errorOf(R"({"type": "model", "arg": "lost.obj"})", options), "arg: lost.obj is not there"));
    const char* onlyALook = R"({"type": "model", "arg": "lost.obj", "physics": {"shape": {"type": "box"}}})";
    EXPECT_EQ(parseScene(onlyALook, "", options)->warnings.size(), 1U);
}

TEST(Reader, TextAsPeopleSaveItGivesTheCleanResult) {
    const std::string clean = writeScene(parsed(R"([{"name":"玉\"\\","initPos":[1000,0.5,0]}])"));
    for (const char* text : {
             "\xEF\xBB\xBF[{\"name\":\"玉\\\"\\\\\",\r\n\t\"initPos\":[1000,0.5,0]}]\r\n",
             R"(/** a **/ [{"n\u0061me": "\u7389\"\\", "initPos": [1e3, 5E-1, 0.0e100,], },] // the end)",
         })
        EXPECT_EQ(writeScene(parsed(text)), clean);
}

TEST(Numbers, ReadAsTheNearestDoubleAndWriteBackExactly) {
    std::mt19937_64 random(1);
    for (int i = 0; i < 20'000; ++i) {
        const auto number = std::bit_cast<double>(random());
        const auto single = std::bit_cast<float>(static_cast<std::uint32_t>(random()));
        if (!std::isfinite(number) || !std::isfinite(single)) continue;
        const std::string text = format::numberText(number);
        ASSERT_EQ(std::strtod(text.c_str(), nullptr), number) << text;
        ASSERT_EQ(format::parseNumber(text), number) << text;
        ASSERT_EQ(static_cast<float>(format::parseNumber(format::numberText(format::shortened(single)))), single);
    }
    EXPECT_EQ(format::numberText(format::shortened(-9.81f)), "-9.81");
    EXPECT_EQ(format::parseNumber("1e-99999999999999999999"), 0);
}

TEST(Errors, NameTheFileTheLineTheObjectAndTheKey) {
    const char* text = R"({"objects": [{},
  {"name": "木箱", "physics": {"shape": {"type": "box", "meta": {"size": [1, 2]}}}}]})";
    Diagnostic fault;
    ASSERT_FALSE(parseScene(text, "tower.json", {}, &fault));
    EXPECT_TRUE(fault.line == 2 && fault.column == 72 && fault.length == 6) << fault.column;
    EXPECT_TRUE(fault.text.starts_with(
        "tower.json:2:72: error: \"木箱\" (objects[1].physics.shape.meta.size): expected 3 numbers, found 2\n"));
    EXPECT_TRUE(mentions(fault.text, "^^^^^^ a box takes its full edge lengths"));
}

TEST(Errors, SayWhatIsWrong) {
    const std::string two = R"({"objects": [{"name": "door", "arg": "box", "physics": {}}, {"name": "sign"}], )";
    const std::vector<std::pair<std::string, const char*>> cases{
        {"", "the file is empty"},
        {" // nothing\n", "the file is empty"},
        {std::string("\xFF\xFE[\0]\0", 6), "UTF-16"},
        {"[{\"name\": \"\x8B\xCA\"}]", "not UTF-8"},
        {"{“name”: 1}", "straight double quotes"},
        {"{\"initPos\": [1，2]}", "full-width"},
        {"{\"initPos\": [.5, 0, 0]}", "-0.5"},
        {"{\"initPos\": [NaN, 0, 0]}", "NaN"},
        {"{\"objects\": [", "cut short"},
        {"{} {}", "go in a list"},
        {"7", "expected an object"},
        {R"({"version": 2})", "a later release"},
        {R"({"version": "1"})", "expected 1"},
        {R"({"objects": {}})", "expected a list"},
        {R"({"name": "a", "name": "b"})", "given twice"},
        {R"([{"name": "a"}, {"name": "a"}])", "already used on line 1"},
        {R"({"initScale": [1, 0, 1]})", "initScale[1]: expected a number other than 0, found 0"},
        {R"({"initPos": ["1", 0, 0]})", "no quotes"},
        {R"({"initPos": [1e300, 0, 0]})", "too large"},
        {R"({"initRot": [0, 0, 0], "initQuat": [0, 0, 0, 1]})", "both given"},
        {R"({"physics": {"weight": -1}})", "physics.weight: expected a number from 1e-09"},
        {R"({"physics": {"weight": 0}})", "\"fixed\": true"},
        {R"({"physics": {"fixed": true, "kinematic": true}})", "both fixed and kinematic"},
        {R"({"physics": {"fixed": "false"}})", "true or false"},
        {R"({"physics": {"shape": {"type": "ball"}}})", "\"sphere\""},
        {R"({"physics": {"shape": {"type": "free"}}})", "no vertices"},
        {R"({"look": {"type": "prism", "meta": {"sides": 3.5}}})", "a whole number from 3 to 1024"},
        {R"({"look": {"type": "capsule", "meta": {"radius": 0}}})", "radius: expected a number above 0"},
        {R"({"look": {"type": "free", "meta": {"vertices": [[0,0,0]], "faces": [[0,0,1]]}}})", "faces[0][2]"},
        {R"({"version": 1, "shapes": {"a": {"type": "compound", "meta": {"shapes": ["a"]}}}})", "no shape named \"a\""},
        {two + R"("joints": [{"type": "ball", "a": "dor"}]})", "did you mean \"door\"?"},
        {two + R"("joints": [{"type": "ball", "a": "sign"}]})", "only drawn"},
        {two + R"("joints": [{"type": "ball", "a": "door", "b": "door"}]})", "two objects"},
        {two + R"("joints": [{"type": "hinge", "a": "door", "axis": [0, 0, 0]}]})", "cannot be zero"},
        {two + R"("joints": [{"a": "door"}]})", "\"type\" is missing"},
    };
    for (const auto& [text, complaint] : cases) EXPECT_TRUE(mentions(errorOf(text), complaint)) << text;
}

TEST(Errors, PlacesAreRightWhenJointsComeBeforeObjects) {
    const std::string joints = R"({"title": "玉", "joints": [{"type": "ball", "a": "玉"}],)";
    for (const char* gap : {"", "\n\n"}) {
        const Scene scene =
            parsed("\n" + joints + gap + R"("objects": [{"name": "玉", "arg": "box", "physics": {}}]})");
        EXPECT_EQ(scene.joints.at(0).origin.line, 2U);
        EXPECT_EQ(scene.joints.at(0).origin.column, 27U);
    }
}

TEST(Errors, CarryNoControlCharactersToTheTerminal) {
    EXPECT_EQ(errorOf(R"({"name": "\u001b[2J", "opacity": 7})").find('\x1b'), std::string::npos);
    EXPECT_EQ(errorOf("[\x1b[2J]").find('\x1b'), std::string::npos);
}

TEST(Warnings, NameTheNearestKeyOnce) {
    const Result<Scene> scene =
        parseScene("[" + times(50, R"({"arg": "box", "physics": {"wieght": 2}},)") + "]", "a.json");
    ASSERT_EQ(scene->warnings.size(), 1U);
    EXPECT_TRUE(mentions(scene->warnings[0].text, "a.json:1:29: warning: [0].physics.wieght"));
    EXPECT_TRUE(mentions(scene->warnings[0].message, "did you mean \"weight\"?"));
    EXPECT_TRUE(mentions(parseScene(R"({"object": []})", "")->warnings.at(0).message, "did you mean \"objects\"?"));
    EXPECT_TRUE(mentions(parseScene(R"({"initRot": [0, 90, 0]})", "")->warnings.at(0).message, "radians"));
}

std::string warningOf(const std::string& text) {
    const Result<Scene> scene = parseScene(text, "test.json");
    if (!scene) return scene.error().message();
    return scene->warnings.empty() ? "no warning" : scene->warnings[0].message;
}

TEST(Warnings, SayWhereAKeyBelongsAndWhatItIsCalled) {
    const auto inPhysics = [](const std::string& member) { return R"({"arg": "box", "physics": {)" + member + "}}"; };
    const std::vector<std::pair<std::string, const char*>> cases{
        {R"({"look": {"type": "sphere", "radius": 2}})", R"(belongs inside "meta")"},
        {R"({"type": "primitive", "arg": "sphere", "radius": 2})", R"(belongs inside "meta", in the "shape")"},
        {R"({"fixed": true})", R"(belongs inside "physics")"},
        {R"({"mass": 2})", R"(is called "weight", and belongs inside "physics")"},
        {R"({"position": [0, 1, 0]})", R"(is called "initPos")"},
        {R"({"material": "wood"})", R"(is called "finish")"},
        {inPhysics(R"("mass": 2)"), R"(is called "weight")"},
        {inPhysics(R"("restitution": 1)"), R"(is called "reflectCoef")"},
        {inPhysics(R"("height": 2)"), R"(belongs inside "meta")"},
        {inPhysics(R"("color": "red")"), "belongs on the object"},
        {R"({"look": {"type": "cone", "meta": {"weight": 2}}})", R"(belongs inside "physics")"},
        {R"({"objects": [], "gravity": [0, 0, 0]})", R"(belongs inside "world")"},
        {R"({"nmae": "a"})", R"(did you mean "name"?)"},
    };
    for (const auto& [text, hint] : cases) EXPECT_TRUE(mentions(warningOf(text), hint)) << text;
    EXPECT_TRUE(warningOf(R"({"flavour": 1})").ends_with("is ignored"));
}

TEST(Warnings, MarkAColourThatCannotBeDrawn) {
    const auto colored = [](const std::string& color) { return warningOf(R"({"color": ")" + color + "\"}"); };
    for (const char* color :
         {"Tomato", "#f00", "#FF000080", "rgb(255 0 0)", "rgba(255, 0, 0, .5)", "hsl(9deg 90% 50%)"})
        EXPECT_EQ(colored(color), "no warning");
    for (const char* color :
         {"ff0000", "#ff000", "#", "rgb(255 0)", "rgb(a b c)", "rgb(1 2 3", "rgb()", "oklch(1 0 0)"})
        EXPECT_TRUE(mentions(colored(color), "unknown colour")) << color;
    EXPECT_TRUE(mentions(colored("gren"), R"(did you mean "green"?)"));
    for (const char* text :
         {R"({"repeat": {"grid": [2, 1, 1], "colors": ["red", "gren"]}})", R"([{"objects": [], "color": "gren"}])",
          R"({"version": 1, "characters": [{"color": "gren"}]})"})
        EXPECT_TRUE(mentions(warningOf(text), "unknown colour")) << text;
}

TEST(Warnings, MarkCopiesInOnePlace) {
    EXPECT_TRUE(mentions(warningOf(R"({"repeat": {"count": 1000}})"), "all 1000 copies are in one place"));
    EXPECT_TRUE(mentions(warningOf(R"({"repeat": {"grid": [2, 2, 2], "spacing": [0, 0, 0]}})"), "one place"));
    EXPECT_EQ(warningOf(R"({"repeat": {"count": 9, "jitter": [5, 5, 5]}})"), "no warning");
}

TEST(Errors, AMissingCommaIsMarkedWhereItShouldBe) {
    for (const char* text : {"{\"name\": \"a\"\n\"opacity\": 1}", "[{\"name\": \"\"} // one\r\n\r\n{}]"}) {
        Diagnostic fault;
        ASSERT_FALSE(parseScene(text, "", {}, &fault));
        EXPECT_TRUE(fault.line == 1 && mentions(fault.message, "a comma is missing")) << fault.text;
    }
}

TEST(Finish, IsReadAndWrittenButNotSimulated) {
    const Scene wooden = parsed(R"({"arg": "box", "finish": "wood", "physics": {}})");
    EXPECT_EQ(parsed(writeScene(wooden)).objects.at(0).finish, Finish::Wood);
    EXPECT_EQ(sceneId(wooden), sceneId(parsed(R"({"arg": "box", "physics": {}})")));
    EXPECT_TRUE(mentions(errorOf(R"({"finish": "gold"})"), "\"metal\""));
}

TEST(Limits, AreRefusedBeforeTheWorkIsDone) {
    const auto nested = [](int depth) {
        return R"({"look": )" + times(depth, R"({"type": "compound", "meta": {"shapes": [)") + R"({"type": "box"})" +
               times(depth, "]}}") + "}";
    };
    parsed(nested(32));
    std::string doubling = R"({"version": 1, "shapes": {"0": {"type": "box"})";
    for (int i = 0; i < 30; ++i) {
        const std::string part = '"' + std::to_string(i) + "\",";
        doubling +=
            ",\"" + std::to_string(i + 1) + R"(": {"type": "compound", "meta": {"shapes": [)" + part + part + "]}}";
    }
    for (const std::string& text : std::vector<std::string>{
             nested(33),
             times(100'000, "["),
             R"({"repeat": {"count": 3, "step": [1e9, 0, 0]}})",
             doubling + "}}",
             R"({"repeat": {"count": 20000, "link": [{"type": "hinge", "controls": [{}]}]}})",
             R"({"repeat": {"grid": [1000000, 1000000, 1000000]}})",
             R"([{"objects": [{"repeat": {"count": 1001}}], "repeat": {"count": 1000}}])",
             "[" + times(9, R"({"objects": [)") + times(9, "]}") + "]",
             R"({"name": ")" + times(256, "a") + "\"}",
         }) {
        const Result<Scene> scene = parseScene(text, "");
        ASSERT_FALSE(scene) << text.substr(0, 80);
        EXPECT_EQ(scene.error().code(), ErrorCode::LimitExceeded) << scene.error().message();
    }
}

TEST(Reader, DamagedTextIsReadOrRefusedWithALine) {
    const std::string whole = fileText("tests/release/every-key.json");
    const std::regex value(R"(-?\d[\d.e-]*|"[^"]*"(?=[,\] ])|\[[^\[\]{}]*\]|\{[^\[\]{}]*\})");
    const std::vector<std::smatch> values(std::sregex_iterator(whole.begin(), whole.end(), value), {});
    const std::array others{"null", "[]", "{}", "-1", "0", "\"\"", "1e30", "[[]]", "true"};
    for (std::size_t i = 0; i < 3 * values.size(); ++i) {
        const std::smatch& match = values[i / 3];
        std::string text = whole;
        text.replace(match.position(), match.length(), others[i % others.size()]);
        Diagnostic fault;
        EXPECT_TRUE(parseScene(text, "", {}, &fault) || fault.line > 0);
    }
}

TEST(Repeat, AGridIsCentredAndRisesAndTapers) {
    const Scene scene = parsed(R"({"name": "b", "initPos": [10, 1, 0], "repeat": {"grid": [3, 5, 3],
        "spacing": [2, 1, 2], "taper": ["x", "z"], "colors": ["red", "blue"], "colorBy": "layer"}})");
    ASSERT_EQ(scene.objects.size(), 9U + 4 + 1);
    expectNear(scene.objects[0].body.position, {8, 1, -2});
    expectNear(scene.objects[9].body.position, {9, 2, -1});
    expectNear(scene.objects[13].body.position, {10, 3, 0});
    EXPECT_EQ(scene.objects[13].name, "b.13");
    EXPECT_EQ(scene.objects[9].color, "blue");
}

TEST(Repeat, ATurningRowLiesAlongACircle) {
    // A hexagon's sides equal its radius.
    const Scene scene =
        parsed(R"({"initPos": [0, 0, 1], "repeat": {"count": 6, "step": [1, 0, 0], "turn": [0, 1.04719755, 0]}})");
    for (const SceneObject& object : scene.objects)
        expectNear(object.body.position, toDouble(rotate(object.body.rotation, Vec3{0, 0, 1})));
}

TEST(Repeat, RandomChoicesAreEvenAndFollowTheSeed) {
    const auto scattered = [](const std::string& more) {
        return parsed(R"({"repeat": {"count": 4000, "jitter": [1, 0, 0], "randomRot": ["x", "y", "z"], )" + more +
                      "}}");
    };
    const Scene scene = scattered(R"("sizes": [1, 3])");
    double spread = 0, size = 0, upright = 0;
    for (const SceneObject& object : scene.objects) {
        EXPECT_LE(std::abs(object.body.position.x), 1);
        spread += square(object.body.position.x) / 4000;
        size += object.body.scale.y / 4000;
        upright += square(rotate(object.body.rotation, Vec3{0, 1, 0}).y) / 4000;
    }
    EXPECT_NEAR(spread, 1.0 / 3, 0.02);
    EXPECT_NEAR(size, 2, 0.06);
    EXPECT_NEAR(upright, 1.0 / 3, 0.02);
    EXPECT_EQ(scattered(R"("colors": ["red"])").objects.back().body.position, scene.objects.back().body.position);
    EXPECT_NE(scattered(R"("seed": 1)").objects.back().body.position, scene.objects.back().body.position);
}

TEST(Group, CarriesItsMembersAndTheirJoints) {
    const Scene scene = parsed(R"([{"name": "first"}, {
        "name": "chain", "color": "red", "initPos": [0, 5, 0], "initRot": [0, 0, 1.57079633], "initVel": [0, 0, 1],
        "objects": [{"name": "link", "arg": "box", "initVel": [1, 0, 0], "physics": {},
                     "repeat": {"count": 2, "step": [2, 0, 0], "link": [{"type": "hinge", "anchor": [-1, 0, 0]}]}}],
        "ignore": [["link.0", "link.1"]], "repeat": {"count": 2, "step": [0, 0, 3]}}])");
    const SceneObject& last = scene.objects.at(4);
    EXPECT_EQ(last.name + last.color, "chain.1.link.1red");
    expectNear(last.body.position, {0, 7, 3});
    expectNear(toDouble(last.body.velocity), {0, 1, 1});
    const SceneJoint& joint = scene.joints.at(1);
    EXPECT_TRUE(joint.a == 4 && joint.b == 3U && scene.ignoredPairs.at(1).b == 4);
    expectNear(joint.joint.anchor, {0, 6, 3});
    expectNear(toDouble(joint.joint.axis), {0, 1, 0});
}

TEST(Writer, KeepsEveryKeyAndReadsBackUnchanged) {
    const std::string source = fileText("tests/release/every-key.json");
    const std::string written = writeScene(parsed(source));
    EXPECT_EQ(writeScene(parsed(written)), written);
    const std::set<std::string> spelledOtherwise{"initRot", "inertiaRot", "rot", "spike", "arg"};
    const std::regex key("\"(\\w+)\":");
    for (std::sregex_iterator match(source.begin(), source.end(), key), end; match != end; ++match)
        EXPECT_TRUE(spelledOtherwise.contains((*match)[1]) || mentions(written, match->str())) << match->str();
}

TEST(Writer, GivesEachObjectANameOfItsOwn) {
    const Scene scene = parsed(writeScene({.objects = {{.name = "object1"}, {}, {.name = "object1"}}}));
    EXPECT_EQ(scene.objects.at(0).name + scene.objects.at(1).name + scene.objects.at(2).name, "object1object2object3");
}

TEST(SceneId, FollowsWhatIsSimulatedAndNothingElse) {
    const std::uint64_t id = sceneId(parsed(R"([{"arg": "box", "physics": {}}])"));
    EXPECT_EQ(sceneId(parsed(R"([{}, {"name": "a", "color": "red", "physics": {"shape": {"type": "cube"}}}])")), id);
    EXPECT_NE(sceneId(parsed(R"([{"arg": "box", "physics": {"reflectCoef": 0.1}}])")), id);
}

}  // namespace
}  // namespace hazumi
