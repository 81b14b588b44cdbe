#pragma once

#include "core/meaning/sample/sample.hpp"
#include "core/rules/contract.hpp"
#include "core/rules/learn/example.hpp"
#include "core/rules/learn/seen_tensor.hpp"

#include <map>

namespace ti {

/// Learns from known-good samples, one at a time, a contract that other images and shorter batches pass too.
class ContractLearner {
public:
    /// If the sample has a key, only that entry is learnt. `choices` apply to its main tensor.
    void add(const Sample& sample, const Choices& choices = {}, const Control& control = {});
    /// What most of the samples show. Each of them is then to be given to `makePass`.
    [[nodiscard]] Contract draft() const;
    /// Takes out the rules that the sample fails, with a note for each. Rejects a sample that fails by its own fault,
    /// or that is scaled otherwise than the rest.
    void makePass(Contract& contract, const Sample& sample, const Choices& choices, const Control& control = {}) const;

private:
    [[nodiscard]] std::vector<SeenTensor> seenTensors(std::vector<std::string>& notes) const;
    /// What takes the place of a recipe rule that a sample fails. Null unless that recipe was only an estimate.
    [[nodiscard]] RulePtr looserRecipeFor(const TensorRules& rules) const;
    /// With `alone`, the sample's only tensor is the same one as before, whatever it is named.
    void addExample(const Example& example, const Entry& entry, const std::string& file, bool alone);

    std::vector<SeenTensor> m_seen;
    std::map<std::string, std::string> m_faults; ///< By file.
    Index m_samples = 0;
    bool m_byKey = false; ///< One entry was asked for, which then stands for no list.
};

} // namespace ti
