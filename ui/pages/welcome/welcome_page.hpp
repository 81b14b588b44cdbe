#pragma once

#include "ui/pages/page.hpp"
#include "ui/state/context.hpp"

namespace ti::ui {

/// The start page, which says what can be opened and offers samples to try.
class WelcomePage : public Page {
public:
    explicit WelcomePage(Context context);
};

} // namespace ti::ui
