#pragma once

#include "core/contract/contract.hpp"
#include "core/io/source.hpp"

namespace ti {

/// Learns from known-good files, one at a time, a contract that other pictures and shorter batches pass too.
class ContractLearner {
public:
    /// With `key`, only that entry is learnt. `options` apply to the file's main tensor.
    void add(const Source& source, const std::optional<std::string>& key = {}, const InspectOptions& options = {},
             const Control& control = {});
    [[nodiscard]] Contract contract() const;

private:
    struct Seen {
        std::string name;
        std::vector<Shape> shapes; ///< One for each file.
        Layout layout = Layout::None;
        bool picture = false;
        TensorRules agreed; ///< The dtype, device, recipe and order that every file so far shares.
    };

    [[nodiscard]] std::vector<std::string> axisNames(const Seen& seen) const;

    std::vector<Seen> m_seen;
    std::vector<std::string> m_notes;
    Index m_files = 0;
};

} // namespace ti
