// The C functions that edit shapes and contacts, and the blast by pressure.
#include "capi/call.hpp"

using namespace hazumi;
using namespace hazumi::capi;

namespace {

ContactHooks hooksFor(const HazumiContactHooks& given) {
    ContactHooks hooks{.layers = given.layers};
    if (given.filterPair != nullptr)
        hooks.filterPair = [given](BodyId a, BodyId b) {
            return given.filterPair(given.context, toC<HazumiBodyId>(a), toC<HazumiBodyId>(b));
        };
    if (given.changeContact != nullptr)
        hooks.changeContact = [given](PendingContact& contact) {
            auto pending = toC<HazumiPendingContact>(contact);
            given.changeContact(given.context, &pending);
            FromC().copy(pending, contact);
        };
    return hooks;
}

}  // namespace

HazumiContactHooks hazumiDefaultContactHooks() { return {ContactHooks().layers, nullptr, nullptr, nullptr, {}}; }
HazumiTerrainEdit hazumiDefaultTerrainEdit() { return toC<HazumiTerrainEdit>(); }
HazumiPressureBlast hazumiDefaultPressureBlast() { return toC<HazumiPressureBlast>(); }

HazumiStatus hazumiSetContactHooks(HazumiWorld* world, const HazumiContactHooks* hooks) {
    FromC reader;
    if (hooks != nullptr) reader.checkReserved(hooks->reserved);
    if (const std::optional<Error>& fault = reader.fault()) return fail(*fault);
    return onWorld(world, Nowhere{}, [&](World& self) {
        self.setContactHooks(hooks != nullptr ? hooksFor(*hooks) : ContactHooks{});
        return Result<>();
    });
}

HazumiStatus hazumiAddPart(HazumiWorld* world, HazumiBodyId body, const HazumiPart* part, uint32_t* number) {
    return onWorld(world, into(number), &World::addPart, body, part);
}

HazumiStatus hazumiRemovePart(HazumiWorld* world, HazumiBodyId body, uint32_t part) {
    return onWorld(world, Nowhere{}, &World::removePart, body, part);
}

HazumiStatus hazumiMovePart(HazumiWorld* world, HazumiBodyId body, uint32_t part, const HazumiPose* pose) {
    return onWorld(world, Nowhere{}, &World::movePart, body, part, pose);
}

HazumiStatus hazumiEditTerrain(HazumiWorld* world, HazumiBodyId body, const HazumiTerrainEdit* edit) {
    return onWorld(world, Nowhere{}, &World::editTerrain, body, edit);
}

HazumiStatus hazumiMaterialOf(const HazumiWorld* world, const HazumiFeature* feature, HazumiMaterial* material) {
    return onWorld(world, into(material), &World::materialOf, feature);
}

HazumiStatus hazumiApplyPressureBlast(HazumiWorld* world, const HazumiPressureBlast* blast) {
    return onWorld(world, Nowhere{}, &World::applyPressureBlast, blast);
}
