#pragma once

#include "ui/pages/compare/compare_model.hpp"
#include "ui/pages/page.hpp"
#include "ui/state/context.hpp"

namespace ti::ui {

/// Two tensors: their images and plots, beside what makes one into the other.
class ComparePage : public Page {
public:
    explicit ComparePage(Context context);

private:
    CompareModel m_model;
};

} // namespace ti::ui
