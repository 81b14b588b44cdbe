#pragma once

#include "core/dataset/audit.hpp"

namespace ti {

/// Every class that has a name or a label.
[[nodiscard]] std::vector<ClassCount> countClasses(const Audit& audit, const ClassNames& names);
/// Reports the images of a class whose name is that of a more common one, but for case and spacing.
void checkSpellings(const Audit& audit, DefectLog& log);
/// Reports the images of the classes that the training set lacks.
void checkClassesOfSplits(const Audit& audit, DefectLog& log);

} // namespace ti
