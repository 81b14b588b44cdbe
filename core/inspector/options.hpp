#pragma once

#include "core/compare/metrics/metrics.hpp"
#include "core/diagnose/goal.hpp"
#include "core/io/source.hpp"
#include "core/meaning/choices.hpp"
#include "core/meaning/sample/images.hpp"
#include "core/model/layers/model_comparison.hpp"
#include "core/rules/contract.hpp"

namespace ti {

/// What the user knows about a tensor, and asks of it.
struct InspectOptions {
    Choices choices;
    std::optional<Target> target;
    std::vector<RulePtr> expectations;
    std::shared_ptr<const Contract> contract;
    ModelPtr model;
    std::vector<std::string> notes; ///< Shown before the notes from reading the file.
    IgnoredIds ignored;
    Reach reach = Reach::Entry;

    /// The user's choices, with what the expectations add to them.
    [[nodiscard]] Choices choicesWithHints() const {
        Choices withHints = choices;
        Goal unused;
        for (const RulePtr& rule : expectations)
            rule->addHints(withHints, unused);
        return withHints;
    }
};

struct CompareOptions {
    std::optional<std::string> keyA;
    std::optional<std::string> keyB;
    InspectOptions inspectA;
    InspectOptions inspectB;
    Tolerance tolerance;
    /// If two containers hold activations: their layers pair the entries, and only the diverging one is explained.
    std::shared_ptr<const ModelComparison> layers;

    /// B's key is A's if none is given, unless B's only entry has another name.
    [[nodiscard]] std::optional<std::string> keyIn(const Source& b) const {
        const bool onlyOtherEntry = keyA && b.find(*keyA) == nullptr && b.entries().size() == 1;
        return keyB || onlyOtherEntry ? keyB : keyA;
    }
};

} // namespace ti
