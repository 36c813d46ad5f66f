#include "GlfwKeyboard.h"

#include "GlfwLibrary.h"

#include <utility>

namespace osgViewer::glfw
{
namespace
{

using Keys = osgGA::GUIEventAdapter;

constexpr std::pair<int, int> namedKeys[] = {{GLFW_KEY_ESCAPE, Keys::KEY_Escape},
                                             {GLFW_KEY_ENTER, Keys::KEY_Return},
                                             {GLFW_KEY_TAB, Keys::KEY_Tab},
                                             {GLFW_KEY_BACKSPACE, Keys::KEY_BackSpace},
                                             {GLFW_KEY_INSERT, Keys::KEY_Insert},
                                             {GLFW_KEY_DELETE, Keys::KEY_Delete},
                                             {GLFW_KEY_RIGHT, Keys::KEY_Right},
                                             {GLFW_KEY_LEFT, Keys::KEY_Left},
                                             {GLFW_KEY_DOWN, Keys::KEY_Down},
                                             {GLFW_KEY_UP, Keys::KEY_Up},
                                             {GLFW_KEY_PAGE_UP, Keys::KEY_Page_Up},
                                             {GLFW_KEY_PAGE_DOWN, Keys::KEY_Page_Down},
                                             {GLFW_KEY_HOME, Keys::KEY_Home},
                                             {GLFW_KEY_END, Keys::KEY_End},
                                             {GLFW_KEY_CAPS_LOCK, Keys::KEY_Caps_Lock},
                                             {GLFW_KEY_SCROLL_LOCK, Keys::KEY_Scroll_Lock},
                                             {GLFW_KEY_NUM_LOCK, Keys::KEY_Num_Lock},
                                             {GLFW_KEY_PRINT_SCREEN, Keys::KEY_Print},
                                             {GLFW_KEY_PAUSE, Keys::KEY_Pause},
                                             {GLFW_KEY_MENU, Keys::KEY_Menu},
                                             {GLFW_KEY_KP_DECIMAL, Keys::KEY_KP_Decimal},
                                             {GLFW_KEY_KP_DIVIDE, Keys::KEY_KP_Divide},
                                             {GLFW_KEY_KP_MULTIPLY, Keys::KEY_KP_Multiply},
                                             {GLFW_KEY_KP_SUBTRACT, Keys::KEY_KP_Subtract},
                                             {GLFW_KEY_KP_ADD, Keys::KEY_KP_Add},
                                             {GLFW_KEY_KP_ENTER, Keys::KEY_KP_Enter},
                                             {GLFW_KEY_KP_EQUAL, Keys::KEY_KP_Equal},
                                             {GLFW_KEY_LEFT_SHIFT, Keys::KEY_Shift_L},
                                             {GLFW_KEY_RIGHT_SHIFT, Keys::KEY_Shift_R},
                                             {GLFW_KEY_LEFT_CONTROL, Keys::KEY_Control_L},
                                             {GLFW_KEY_RIGHT_CONTROL, Keys::KEY_Control_R},
                                             {GLFW_KEY_LEFT_ALT, Keys::KEY_Alt_L},
                                             {GLFW_KEY_RIGHT_ALT, Keys::KEY_Alt_R},
                                             {GLFW_KEY_LEFT_SUPER, Keys::KEY_Super_L},
                                             {GLFW_KEY_RIGHT_SUPER, Keys::KEY_Super_R}};

/// The key's symbol with no modifier held, or 0.
int unmodifiedSymbol(int key, int scancode)
{
    if (key >= GLFW_KEY_F1 && key <= GLFW_KEY_F25) return Keys::KEY_F1 + key - GLFW_KEY_F1;
    if (key >= GLFW_KEY_KP_0 && key <= GLFW_KEY_KP_9) return Keys::KEY_KP_0 + key - GLFW_KEY_KP_0;
    for (const auto& [named, symbol] : namedKeys)
        if (named == key) return symbol;

    // GLFW's codes stand for places on a US keyboard; the name follows the user's layout.
    const char* name = glfwGetKeyName(key, scancode);
    if (name && name[0] && !name[1]) return name[0];
    if (key >= GLFW_KEY_A && key <= GLFW_KEY_Z) return 'a' + key - GLFW_KEY_A;
    return key >= GLFW_KEY_SPACE && key <= GLFW_KEY_GRAVE_ACCENT ? key : 0;
}

} // namespace

void Keyboard::keyChanged(osgGA::EventQueue& queue, int key, int scancode, bool down, int modifiers)
{
    flush(queue);
    if (down)
    {
        const int symbol = unmodifiedSymbol(key, scancode);
        const bool isControlCode = (modifiers & GLFW_MOD_CONTROL) && symbol >= 'a' && symbol <= 'z';
        _waiting = {scancode, isControlCode ? symbol - 'a' + 1 : symbol, symbol};
    }
    else if (const auto held = _held.extract(scancode))
        queue.keyRelease(held.mapped().symbol, held.mapped().unmodified);
}

void Keyboard::characterTyped(osgGA::EventQueue& queue, unsigned int character)
{
    // The keypad types characters too, but has symbols of its own.
    if (_waiting.symbol < Keys::KEY_BackSpace) _waiting.symbol = int(character);
    flush(queue);
}

void Keyboard::flush(osgGA::EventQueue& queue)
{
    const Press press = std::exchange(_waiting, {});
    if (press.symbol == 0) return;
    _held[press.scancode] = press;
    queue.keyPress(press.symbol, press.unmodified);
}

void syncModifiers(osgGA::EventQueue& queue, int modifiers)
{
    struct Modifier
    {
        int theirs, eitherSide, assumedSide;
    };
    constexpr Modifier table[] = {{GLFW_MOD_SHIFT, Keys::MODKEY_SHIFT, Keys::MODKEY_LEFT_SHIFT},
                                  {GLFW_MOD_CONTROL, Keys::MODKEY_CTRL, Keys::MODKEY_LEFT_CTRL},
                                  {GLFW_MOD_ALT, Keys::MODKEY_ALT, Keys::MODKEY_LEFT_ALT},
                                  {GLFW_MOD_SUPER, Keys::MODKEY_SUPER, Keys::MODKEY_LEFT_SUPER},
                                  {GLFW_MOD_CAPS_LOCK, Keys::MODKEY_CAPS_LOCK, Keys::MODKEY_CAPS_LOCK},
                                  {GLFW_MOD_NUM_LOCK, Keys::MODKEY_NUM_LOCK, Keys::MODKEY_NUM_LOCK}};
    const int known = queue.getCurrentEventState()->getModKeyMask();
    int mask = 0;
    for (const Modifier& modifier : table)
        if (modifiers & modifier.theirs)
            mask |= known & modifier.eitherSide ? known & modifier.eitherSide : modifier.assumedSide;
    queue.getCurrentEventState()->setModKeyMask(mask);
}

} // namespace osgViewer::glfw
