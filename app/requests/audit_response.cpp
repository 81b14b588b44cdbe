#include "app/requests/response.hpp"
#include "core/base/error.hpp"
#include "core/report/audit/audit_text.hpp"

namespace ti::cli {

Response auditResponse(const Path& path, const Arguments& arguments, const Inspector& inspector) {
    const AuditOptions options{arguments.ignoredIds(), arguments.openContract()};
    if (options.contract && arguments.model)
        reject("give either a contract or a model, not both");
    const std::shared_ptr<const Audit> audit = inspector.audit(path, options, arguments.model);
    return {.isOk = isOk(audit->outcome()),
            .text = [audit] { return auditText(*audit); },
            .json = [audit] { return auditJson(*audit); },
            .html = [audit, control = inspector.control()] { return auditHtml(*audit, control); }};
}

} // namespace ti::cli
