#pragma once

#include "ui/pages/page.hpp"
#include "ui/state/context.hpp"

namespace ti::ui {

/// What to drop, and samples to try.
class WelcomePage : public Page {
public:
    explicit WelcomePage(Context context);
};

} // namespace ti::ui
