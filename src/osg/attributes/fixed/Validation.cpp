#include "Validation.h"

#include "osg/util/WarnOnce.h"

#include <sstream>

namespace osg::fixed
{
// The value is left out of the text, or an animated one would be reported in every frame.
void refuseValue(const char* what, const char* allowed)
{
    warnOnce(std::string(what) + " is ignored: it must be " + allowed + '.');
}

void refuseEnumerant(const char* what, GLenum value)
{
    std::ostringstream text;
    text << what << " is ignored: 0x" << std::hex << value << " is not one of its values.";
    warnOnce(text.str());
}

void refuseIndex(const StateAttribute& attribute, const char* kind, unsigned index, unsigned limit)
{
    warnOnce(std::string(attribute.className()) + " is ignored for " + kind + ' ' + std::to_string(int(index)) +
             ": fixed function has only 0 to " + std::to_string(limit - 1) + '.');
}
} // namespace osg::fixed
