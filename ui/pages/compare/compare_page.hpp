#pragma once

#include "ui/pages/compare/compare_model.hpp"
#include "ui/pages/page.hpp"
#include "ui/state/context.hpp"

namespace ti::ui {

/// Compares two tensors. It shows their images and plots beside the causes of their difference.
class ComparePage : public Page {
public:
    explicit ComparePage(Context context);

private:
    CompareModel m_model;
};

} // namespace ti::ui
