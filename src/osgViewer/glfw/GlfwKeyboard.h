#pragma once

#include <osgGA/EventQueue>

#include <map>

namespace osgViewer::glfw
{

/// GLFW reports a key and the character that it types separately. This joins the two into one event.
class Keyboard
{
public:
    void keyChanged(osgGA::EventQueue& queue, int key, int scancode, bool down, int modifiers);
    void characterTyped(osgGA::EventQueue& queue, unsigned int character);

    /// Sends a press that turned out to type nothing. Call it after polling.
    void flush(osgGA::EventQueue& queue);

private:
    struct Press
    {
        int scancode = 0;
        int symbol = 0;
        int unmodified = 0;
    };

    Press _waiting;
    std::map<int, Press> _held; ///< by scancode, so that a release names the same symbol as its press
};

/// Takes the modifiers from GLFW's mask, which also knows of keys pressed while another window had the focus.
void syncModifiers(osgGA::EventQueue& queue, int modifiers);

} // namespace osgViewer::glfw
