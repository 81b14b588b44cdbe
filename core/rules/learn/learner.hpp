#pragma once

#include "core/meaning/sample/sample.hpp"
#include "core/rules/contract.hpp"
#include "core/rules/learn/example.hpp"
#include "core/rules/learn/seen_tensor.hpp"

#include <map>

namespace ti {

/// Learns a contract from known-good samples, one at a time. Other images and smaller batches also pass the contract.
class ContractLearner {
public:
    /// If the sample has a key, only that entry is learnt. `choices` apply to its main tensor.
    void add(const Sample& sample, const Choices& choices = {}, const Control& control = {});
    /// A contract of the rules that most samples follow. The caller must then pass each sample to `makePass`.
    [[nodiscard]] Contract draft() const;
    /// Removes the rules that the sample fails, with a note for each. Rejects a sample that fails because it has a
    /// fault of its own, or that is scaled differently from the rest.
    void makePass(Contract& contract, const Sample& sample, const Choices& choices, const Control& control = {}) const;

private:
    [[nodiscard]] std::vector<SeenTensor> seenTensors(std::vector<std::string>& notes) const;
    /// The looser rule that replaces a recipe rule which a sample fails. Null unless the recipe was only an estimate.
    [[nodiscard]] RulePtr looserRecipeFor(const TensorRules& rules) const;
    /// `alone` means that the sample has a single tensor, which is matched with the earlier ones whatever its name.
    void addExample(const Example& example, const Entry& entry, const std::string& file, bool alone);

    std::vector<SeenTensor> m_seen;
    std::map<std::string, std::string> m_faults; ///< The first fault of each faulty file.
    Index m_samples = 0;
    bool m_byKey = false; ///< A single entry was selected by key, so it is not treated as a member of a list.
};

} // namespace ti
