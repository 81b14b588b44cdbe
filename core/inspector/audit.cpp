#include "core/inspector/inspector.hpp"
#include "core/model/fit/model_contract.hpp"

namespace ti {

std::shared_ptr<const Audit> Inspector::audit(const Path& path, AuditOptions options, const ModelPtr& model) const {
    if (model && !options.contract)
        options.contract = std::make_shared<const Contract>(contractOf(*model));
    return auditDataset(path, options, m_control);
}

} // namespace ti
