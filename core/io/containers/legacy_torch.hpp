#pragma once

#include "core/io/containers/pickle.hpp"

#include <map>

namespace ti {

/// The format that torch.save wrote before version 1.6: five pickles in a row, then the data. A plain pickle still
/// holds each storage in this format.
class LegacyTorchFile {
public:
    explicit LegacyTorchFile(const Bytes& bytes);

    [[nodiscard]] const Pickle& content() const { return *m_content; }
    /// The data under each storage key.
    [[nodiscard]] const std::map<std::string, Bytes>& storages() const { return m_storages; }

private:
    std::unique_ptr<const Pickle> m_content;
    std::map<std::string, Bytes> m_storages;
};

} // namespace ti
