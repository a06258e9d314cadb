#include "capi/wasm/host.h"

const HazumiStepHooks* hazumiHostStepHooks() {
    static constexpr HazumiStepHooks hooks{
        [](void*) { hostStepHook(false); }, [](void*) { hostStepHook(true); }, nullptr, {}};
    return &hooks;
}

HazumiStatus hazumiSetHostContactHooks(HazumiWorld* world, uint64_t layers, bool filters, bool changes) {
    HazumiContactHooks hooks{layers, nullptr, nullptr, nullptr, {}};
    if (filters)
        hooks.filterPair = [](void*, HazumiBodyId a, HazumiBodyId b) {
            const HazumiBodyPair pair{a, b};
            return hostFilterPair(&pair);
        };
    if (changes) hooks.changeContact = [](void*, HazumiPendingContact* contact) { hostChangeContact(contact); };
    return hazumiSetContactHooks(world, &hooks);
}
