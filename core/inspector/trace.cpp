#include "core/base/error.hpp"
#include "core/inspector/inspector.hpp"

namespace ti {

Traced Inspector::judge(const SourcePtr& source, const IgnoredIds& ignored) const {
    const auto work = [&] { return std::make_shared<const Trace>(judgeTrace(*source, ignored, m_control)); };
    return {source, read({source}, [&] { return naming(source->name(), work); })};
}

ComparedTraces Inspector::compare(const Traced& a, const Traced& b) const {
    const auto work = [&] {
        return std::make_shared<const TraceComparison>(compareTraces(*a.trace, *b.trace, m_control));
    };
    return {a, b, read({a.source, b.source}, work)};
}

} // namespace ti
