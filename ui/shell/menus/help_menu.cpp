#include "ui/shell/menus/menus.hpp"

#include "ui/dialogs/command_palette.hpp"
#include "ui/dialogs/help.hpp"

namespace ti::ui {

void connectHelpMenu(Context context, QWidget* window) {
    const Commands& commands = context.commands;
    commands.on(Command::Palette, window, [&commands, window] { (new CommandPalette(commands, window))->show(); });
    commands.on(Command::Keys, window, [window] { showKeys(window); });
    commands.on(Command::About, window, [window] { showAbout(window); });
}

} // namespace ti::ui
