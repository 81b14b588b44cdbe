#include "ui/shell/handlers/handlers.hpp"

#include "ui/dialogs/command_palette.hpp"
#include "ui/dialogs/help.hpp"

namespace ti::ui {

void connectHelpCommands(Context context, QWidget* window) {
    const Commands& commands = context.commands;
    commands.on(Command::Palette, window, [&commands, window] { (new CommandPalette(commands, window))->show(); });
    commands.on(Command::Keys, window, [&commands, window] { showKeys(commands, window); });
    commands.on(Command::About, window, [window] { showAbout(window); });
}

} // namespace ti::ui
