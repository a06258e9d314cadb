#include "import/gltf/values.hpp"

namespace hazumi::import {

Json required(Json object, const char* key) {
    const Json json = object.find(key);
    if (object && !json) object.fail("the key " + format::quoted(key) + " is missing");
    return json;
}

std::vector<Json> elementsOf(Json list) {
    std::vector<Json> elements;
    if (!list) return elements;
    elements.reserve(format::listSize(list, {.most = limits::bodies}));
    for (const Json element : list) elements.push_back(element);
    return elements;
}

std::vector<Json> objectsOf(Json list) {
    std::vector<Json> objects = elementsOf(list);
    for (const Json object : objects)
        if (!object.isObject()) object.expected("an object in braces");
    return objects;
}

Index indexInto(Json json, std::size_t count, const char* name) {
    if (!json) return none;
    const Index index = valueOr(json, none, {0, none});
    if (index >= count) {
        const std::string range = count == 0 ? "the file has none" : "the last is " + std::to_string(count - 1);
        json.fail("there is no " + std::string(name) + "[" + std::to_string(index) + "]: " + range);
    }
    return json.failed() ? none : index;
}

Json entryOf(Json json, const std::vector<Json>& list, const char* name) {
    const Index index = indexInto(json, list.size(), name);
    return index == none ? Json() : list[index];
}

std::vector<double> numbersOf(Json list, std::size_t count, const Rule& rule) {
    std::vector<double> numbers;
    format::read(list, numbers, rule);
    if (numbers.size() != count)
        list.fail("expected " + std::to_string(count) + " numbers, found " + std::to_string(numbers.size()));
    numbers.resize(count);
    return numbers;
}

Quatd rotationOf(Json json, double tolerance) {
    if (!json) return {};
    const std::vector<double> numbers = numbersOf(json, 4);
    const Quatd q{numbers[0], numbers[1], numbers[2], numbers[3]};
    if (abs(sqrt(dot(q, q)) - 1) > tolerance) json.fail("expected a quaternion of length 1, such as [0, 0, 0, 1]");
    return json.failed() ? Quatd{} : normalized(q);
}

}  // namespace hazumi::import
