#pragma once

#include "core/compare/comparison.hpp"
#include "core/meaning/sample/sample.hpp"
#include "core/model/layers/model_comparison.hpp"
#include "core/report/trace/trace_text.hpp"
#include "core/rules/check_result.hpp"

/// The results of the use cases. Each keeps the sources that it came from, since drawing it or writing it out reads
/// them again.
namespace ti {

using SourcePtr = std::shared_ptr<const Source>;
using SamplePtr = std::shared_ptr<const Sample>;
using Sources = std::vector<SourcePtr>;

/// A sample's main tensor, inspected.
struct InspectedSample {
    SamplePtr sample;
    std::shared_ptr<const Inspection> inspection;
    std::optional<CheckResult> check;
    bool complete = false; ///< If false, this is only a quick inspection for drawing.
    ModelPtr model;        ///< The model that it was checked against, if any.

    [[nodiscard]] Sources sources() const { return {sample->sharedSource()}; }
};

struct Compared {
    Sources sources; ///< A's, then B's.
    std::shared_ptr<const Comparison> comparison;
};

struct ComparedModels {
    Sources sources; ///< Two files of activations, or none.
    std::shared_ptr<const ModelComparison> comparison;
};

struct Traced {
    SourcePtr source;
    std::shared_ptr<const Trace> trace;
};

struct ComparedTraces {
    Traced a;
    Traced b;
    std::shared_ptr<const TraceComparison> comparison;

    [[nodiscard]] TracePair pair() const { return {*a.trace, *b.trace, *comparison}; }
};

} // namespace ti
