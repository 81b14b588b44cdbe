#include "tests/support/tensors.hpp"

#include "core/inspector/inspector.hpp"

namespace ti::test {

Tensor loadTensor(const Fixtures& fixtures, const QJsonValue& file) {
    const Source source = Source::open((fixtures / file.toString()).toStdString());
    return source.load(source.choose());
}

QString saveTensor(const Fixtures& fixtures, const Tensor& tensor) {
    QString name = "ours.npy";
    Inspector().saveNpy((fixtures / name).toStdString(), Sample(Inspector::open(tensor, "ours")), {});
    return name;
}

std::vector<double> valuesOf(const Tensor& tensor) {
    std::vector<double> values(tensor.size());
    for (Index at = 0; at < tensor.size(); ++at)
        values[at] = tensor.at(unravel(at, tensor.shape));
    return values;
}

} // namespace ti::test
