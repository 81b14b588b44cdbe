#include "core/api/tensor_inspector/inspector.hpp"

#include "core/base/error.hpp"
#include "core/report/check_text.hpp"
#include "core/report/comparison_text.hpp"
#include "core/report/inspection_text.hpp"
#include "core/report/json.hpp"

namespace tensor_inspector {
namespace {

ti::Tensor tensorOf(const TensorView& view) {
    const ti::DType dtype = ti::parseDType(view.dtype);
    const ti::Index size = ti::byteCount(dtype, view.shape);
    if (view.data == nullptr && size > 0)
        ti::reject("the tensor's data is null");
    return ti::Tensor::packed({nullptr, static_cast<const std::byte*>(view.data), size}, {dtype}, view.shape);
}

} // namespace

Result inspect(const TensorView& tensor, const std::vector<std::string>& expectations) {
    ti::InspectOptions options;
    for (const std::string& expectation : expectations)
        options.expectations.push_back(ti::Expectation::parse(expectation));
    const ti::Inspection inspection = ti::inspect(tensorOf(tensor), options);
    return {!inspection.isWrong(), ti::reportText(inspection, ti::Dialect::OpenCv),
            ti::reportJson(inspection, ti::Dialect::OpenCv)};
}

Result compare(const TensorView& reference, const TensorView& suspect) {
    const auto inspected = [](const TensorView& view) {
        return std::make_shared<const ti::Inspection>(ti::inspect(tensorOf(view)));
    };
    const ti::Comparison comparison = ti::compare(inspected(reference), inspected(suspect));
    return {!comparison.differs(), ti::comparisonText(comparison, ti::Dialect::OpenCv),
            ti::comparisonJson({"", comparison}, ti::Dialect::OpenCv)};
}

Result check(const TensorView& tensor, const std::string& contractPath) {
    const ti::CheckResult result =
        ti::check(ti::Source::ofTensor(tensorOf(tensor), "tensor"), ti::loadContract(ti::pathOf(contractPath)));
    return {result.status() == ti::CheckResult::Status::Pass, ti::checkText(result), ti::checkJson(result)};
}

} // namespace tensor_inspector
