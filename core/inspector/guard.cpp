#include "core/inspector/inspector.hpp"

namespace ti {

void Inspector::guard(const Sources& sources, const std::function<void()>& work) {
    const auto requireUndisturbed = [&] {
        for (const SourcePtr& source : sources)
            source->requireUndisturbed();
    };
    requireUndisturbed(); // Only saves time: the check after the work is the one that counts.
    try {
        work();
    } catch (const Cancelled&) {
        throw;
    } catch (...) {
        requireUndisturbed(); // A file that is being rewritten can make the work fail in any way.
        throw;
    }
    requireUndisturbed();
}

} // namespace ti
