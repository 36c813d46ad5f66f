#include "InstalledFonts.h"

#ifdef OSG_HAVE_FONTCONFIG

#include <osgDB/FileNameUtils>

#include <fontconfig/fontconfig.h>
#include <memory>

namespace osgText
{
namespace
{
using Pattern = std::unique_ptr<FcPattern, decltype(&FcPatternDestroy)>;

std::string fileOf(const FcPattern* font)
{
    FcChar8* file = nullptr;
    if (!font || FcPatternGetString(font, FC_FILE, 0, &file) != FcResultMatch) return {};
    return reinterpret_cast<const char*>(file);
}
} // namespace

std::string matchInstalledFont(const char* pattern)
{
    const Pattern wanted(FcNameParse(reinterpret_cast<const FcChar8*>(pattern)), FcPatternDestroy);
    FcPatternAddBool(wanted.get(), FC_OUTLINE, FcTrue);
    FcConfigSubstitute(nullptr, wanted.get(), FcMatchPattern);
    FcDefaultSubstitute(wanted.get());
    FcResult result = FcResultNoMatch;
    return fileOf(Pattern(FcFontMatch(nullptr, wanted.get(), &result), FcPatternDestroy).get());
}

std::string findInstalledFont(const std::string& simpleFileName)
{
    const FcFontSet* fonts = FcConfigGetFonts(nullptr, FcSetSystem);
    for (int i = 0; fonts && i < fonts->nfont; ++i)
        if (std::string file = fileOf(fonts->fonts[i]);
            osgDB::equalCaseInsensitive(osgDB::getSimpleFileName(file), simpleFileName))
            return file;
    return {};
}
} // namespace osgText

#else

std::string osgText::matchInstalledFont(const char*) { return {}; }

std::string osgText::findInstalledFont(const std::string&) { return {}; }

#endif
