#pragma once

#include "core/meaning/sample.hpp"
#include "core/rules/contract.hpp"
#include "core/rules/learn/example.hpp"
#include "core/rules/learn/seen_tensor.hpp"

namespace ti {

/// Learns from known-good samples, one at a time, a contract that other pictures and shorter batches pass too.
class ContractLearner {
public:
    /// If the sample has a key, only that entry is learnt. `choices` apply to its main tensor.
    void add(const Sample& sample, const Choices& choices = {}, const Control& control = {});
    [[nodiscard]] Contract contract() const;

private:
    /// With `alone`, the sample's only tensor is the same one as before, whatever it is named.
    void addExample(const Example& example, const std::string& name, const std::string& file, bool alone);

    std::vector<SeenTensor> m_seen;
    std::vector<std::string> m_notes;
    Index m_samples = 0;
};

} // namespace ti
