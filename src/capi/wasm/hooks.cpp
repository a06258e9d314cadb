#include "capi/wasm/host.h"

const HazumiStepHooks* hazumiHostStepHooks() {
    static constexpr HazumiStepHooks hooks{
        [](void*) { hostStepHook(false); }, [](void*) { hostStepHook(true); }, nullptr, {}};
    return &hooks;
}
