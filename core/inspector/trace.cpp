#include "core/base/error.hpp"
#include "core/inspector/inspector.hpp"

namespace ti {

bool Inspector::isTrace(const Path& path) const {
    return looksLikeTrace(path, m_control);
}

Traced Inspector::judge(const SourcePtr& source) const {
    const auto work = [&] { return std::make_shared<const Trace>(judgeTrace(*source, m_control)); };
    return {source, read({source}, [&] { return naming(source->name(), work); })};
}

ComparedTraces Inspector::compare(const Traced& a, const Traced& b) const {
    const auto work = [&] {
        return std::make_shared<const TraceComparison>(compareTraces(*a.trace, *b.trace, m_control));
    };
    return {a, b, read({a.source, b.source}, work)};
}

} // namespace ti
