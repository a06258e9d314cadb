// The schema, the docs and the reader describe one format.
#include <filesystem>
#include <map>
#include <regex>
#include <set>

#include "scene/helpers.hpp"
#include "scene/json.hpp"

namespace hazumi {
namespace {

using KeySet = std::set<std::string>;

/// The keys of each of the schema's definitions that has any.
std::map<std::string, KeySet> schemaKeys() {
    const std::string text = fileText("docs/scene.schema.json");
    format::Document schema(text, "scene.schema.json");
    std::map<std::string, KeySet> keys;
    for (const format::Json name : schema.root().find("$defs")) {
        format::Json properties = name.value().find("properties");
        for (const format::Json choice : name.value().find("anyOf"))
            if (choice.find("properties")) properties = choice.find("properties");
        for (const format::Json key : properties) keys[std::string(name.string())].emplace(key.string());
    }
    return keys;
}

KeySet allSchemaKeys() {
    KeySet all;
    for (auto& [definition, keys] : schemaKeys()) all.merge(keys);
    return all;
}

/// A scene in which `member` is the first of an object of the schema's `definition`.
std::string sceneWith(const std::string& definition, const std::string& member) {
    // Each definition's parent, and its place (%) among the parent's members.
    static const std::map<std::string, std::pair<std::string, std::string>> places{
        {"camera", {"scene", R"("camera": {%})"}},
        {"world", {"scene", R"("world": {%})"}},
        {"object", {"scene", R"("objects": [{%}])"}},
        {"group", {"scene", R"("objects": [{%, "objects": []}])"}},
        {"character", {"scene", R"("characters": [{%}])"}},
        {"joint", {"scene", R"("joints": [{%, "type": "ball", "a": "a"}], "objects": [{"name": "a", "physics": {}}])"}},
        {"softBody", {"scene", R"("softBodies": [{%, "type": "rope", "points": [[0, 0, 0], [1, 0, 0]]}])"}},
        {"tie", {"softBody", R"("ties": [{%, "points": [0], "to": "a"}])"}},
        {"physics", {"object", R"("physics": {%})"}},
        {"repeat", {"object", R"("physics": {}, "repeat": {%, "count": 2})"}},
        {"shape", {"object", R"("look": {%, "type": "box"})"}},
        {"action", {"physics", R"("actions": [{%, "type": "force"}])"}},
        {"breakable", {"physics", R"("breakable": {%})"}},
        {"bonds", {"breakable", R"("bonds": {%})"}},
        {"link", {"repeat", R"("link": [{%, "type": "ball"}])"}},
        {"part", {"compound", R"("shapes": [{%, "type": "box"}])"}},
        {"piece", {"free", R"("pieces": [{%}])"}},
        {"material", {"part", R"("material": {%})"}},
        {"filter", {"part", R"("filter": {%})"}},
        {"spring", {"joint", R"("spring": {%})"}},
        {"limit", {"joint", R"("limit": {%})"}},
        {"motor", {"joint", R"("motor": {%})"}},
        {"axisLimit", {"joint", R"("limits": [{%}])"}},
        {"axisMotor", {"joint", R"("motors": [{%}])"}},
        {"control", {"joint", R"("controls": [{%}])"}},
        {"wave", {"physics", R"("actions": [{"type": "fluid", "waves": [{%}]}])"}},
        {"vehicle", {"object", R"("physics": {}, "vehicle": {%})"}},
        {"wheel", {"vehicle", R"("wheels": [{%}])"}},
        {"suspension", {"wheel", R"("suspension": {%})"}},
        {"tyre", {"wheel", R"("tyre": {%})"}},
        {"drivetrain", {"vehicle", R"("drivetrain": {%})"}},
        {"vehicleInput", {"vehicle", R"("input": {%})"}},
        {"frames", {"joint", R"("frames": {%})"}},
        {"pose", {"frames", R"("a": {%})"}},
    };
    if (definition == "scene") return "{" + member + R"(, "version": 1})";
    const auto place = places.find(definition);
    if (place == places.end())  // the sizes of a kind of shape
        return sceneWith("object", R"("look": {"type": ")" + definition + R"(", "meta": {)" + member + "}}");
    std::string outer = place->second.second;
    return sceneWith(place->second.first, outer.replace(outer.find('%'), 1, member));
}

TEST(Schema, EachKeyIsReadWhereTheSchemaPutsIt) {
    const KeySet fluidKeys{"density", "drag", "current", "waves"};
    for (const auto& [definition, keys] : schemaKeys()) {
        for (const std::string& key : keys) {
            // No key accepts this value, and an unknown key would get only a warning.
            const std::string text = sceneWith(definition, '"' + key + "\": [[[null]]]");
            // An action has the keys of a force or those of a fluid.
            const std::string error = errorOf(definition == "action" && fluidKeys.contains(key)
                                                  ? std::regex_replace(text, std::regex("force"), "fluid")
                                                  : text);
            EXPECT_TRUE(key == "$schema" || mentions(error.substr(0, error.find('\n')), key)) << text;
        }
    }
}

TEST(Schema, HasEveryKeyThatTheReaderAsksFor) {
    const std::regex asked(R"re((?:\b(?:key|get|take|require)\(|\.euler = )"([\w$]+)")re");
    KeySet keys;
    for (const auto& file : std::filesystem::directory_iterator("src/scene")) {
        const std::string name = file.path().filename().string();
        if (!name.starts_with("read_") && !name.starts_with("repeat") && name != "keys.hpp") continue;
        const std::string source = fileText(file.path().string());
        for (std::sregex_iterator match(source.begin(), source.end(), asked), end; match != end; ++match)
            keys.insert((*match)[1]);
    }
    EXPECT_EQ(keys, allSchemaKeys());
}

TEST(Docs, NameEveryKey) {
    const std::string page = fileText("docs/scene-format.md");
    for (const std::string& key : allSchemaKeys())
        EXPECT_TRUE(mentions(page, '`' + key + '`') || mentions(page, '"' + key + '"')) << key;
}

TEST(Docs, EveryExampleRuns) {
    const std::string page = fileText("docs/scene-format.md");
    const std::string fence = "```json";
    int examples = 0;
    for (std::size_t at = page.find(fence); at != std::string::npos; at = page.find(fence, at), ++examples) {
        at += fence.size();
        World world;
        const Result<SceneIds> ids = addScene(world, parsed(page.substr(at, page.find("```", at) - at)));
        EXPECT_TRUE(ids) << ids.error().message();
        world.step();
    }
    EXPECT_GE(examples, 6);
}

}  // namespace
}  // namespace hazumi
