#include "core/api/tensor_inspector/inspector.hpp"

#include "core/base/error.hpp"
#include "core/report/check_text.hpp"
#include "core/report/comparison_text.hpp"

#include "core/inspector/inspector.hpp"
#include "core/report/json/json.hpp"
#include "core/rules/expectations.hpp"

namespace tensor_inspector {
namespace {

ti::Tensor tensorOf(const TensorView& view) {
    const ti::DType dtype = ti::parseDType(view.dtype);
    const ti::Index size = ti::byteCount(dtype, view.shape);
    if (view.data == nullptr && size > 0)
        ti::reject("the tensor's data is null");
    return ti::Tensor::packed({nullptr, static_cast<const std::byte*>(view.data), size}, {dtype}, view.shape);
}

ti::SamplePtr sampleOf(const TensorView& view) {
    return ti::Inspector().load(ti::Inspector::open(tensorOf(view), "tensor"));
}

} // namespace

Result inspect(const TensorView& tensor, const std::vector<std::string>& expectations) {
    ti::InspectOptions options;
    for (const std::string& expectation : expectations)
        options.expectations.push_back(ti::parseExpectation(expectation));
    const ti::Inspector inspector;
    const ti::InspectedSample inspected = inspector.inspect(sampleOf(tensor), options);
    return {ti::isOk(inspected.inspection->outcome()), inspector.reportText(inspected, ti::Dialect::OpenCv),
            ti::lineOf(ti::reportJson(*inspected.inspection, ti::Dialect::OpenCv))};
}

Result compare(const TensorView& reference, const TensorView& suspect) {
    const ti::Inspector inspector;
    const ti::Compared compared =
        inspector.compare(inspector.inspect(sampleOf(reference)), inspector.inspect(sampleOf(suspect)));
    const ti::Comparison& comparison = *compared.comparison;
    return {!comparison.differs(), ti::comparisonText(comparison, ti::Dialect::OpenCv),
            ti::lineOf(ti::comparisonJson({"", comparison}, ti::Dialect::OpenCv))};
}

Result check(const TensorView& tensor, const std::string& contractPath) {
    const ti::CheckResult result =
        ti::Inspector().check(*sampleOf(tensor), ti::Inspector::openContract(ti::pathOf(contractPath)));
    return {result.status() == ti::CheckResult::Status::Pass, ti::checkText(result), ti::lineOf(ti::checkJson(result))};
}

} // namespace tensor_inspector
