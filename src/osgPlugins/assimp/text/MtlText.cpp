#include "TextLines.h"
#include "Tidying.h"

namespace osgPlugins::models
{
namespace
{
/// The statements that name an image, and Assimp's spelling of each.
const std::map<std::string, std::string> mapKeywords = {
    {"map_kd", "map_Kd"}, {"map_ka", "map_Ka"},     {"map_ks", "map_Ks"}, {"map_ke", "map_Ke"},
    {"map_ns", "map_ns"}, {"map_opacity", "map_d"}, {"map_d", "map_d"},   {"map_bump", "bump"},
    {"bump", "bump"},     {"disp", "disp"},         {"refl", "refl"}};

class MtlCopier
{
public:
    MtlCopier(MaterialLibrary& library, const Job& job) : _library(library), _text(library.text), _job(job) {}

    void copy(const TextLines& line)
    {
        const std::string& keyword = line.keyword();
        if (keyword == "newmtl") return startMaterial(line.from(1));
        if (_name.empty()) return;

        if (keyword == "ka" || keyword == "kd" || keyword == "ks" || keyword == "ke")
            copyColor(line);
        else if (keyword == "ns")
            add("Ns", line.number(1));
        else if (keyword == "illum")
            add("illum", line.number(1) == 1 ? 1 : 2);
        else if (keyword == "d" || keyword == "tr")
            copyOpacity(line);
        else if (mapKeywords.contains(keyword))
            copyMap(line);
    }

private:
    void add(const char* keyword, double number)
    {
        appendNumber(_text += keyword, number);
        _text += '\n';
    }

    /// It starts with OpenSceneGraph's defaults, which are not Assimp's.
    void startMaterial(const std::string& name)
    {
        _name = name;
        _hasOpacity = false;
        if (name.empty()) return;
        _library.names.insert(name);
        _text += "newmtl " + name + "\nKa 0.2 0.2 0.2\nKd 0.8 0.8 0.8\nKs 0 0 0\nillum 2\n";
        add("Ns", _job.number<double>("NsIfNotPresent", 1000).value_or(0));
    }

    void copyColor(const TextLines& line)
    {
        if (line[1] == "spectral" || line[1] == "xyz") return;
        _text += {'K', line.keyword()[1]};
        for (std::size_t i = 1; i <= 3; ++i) appendNumber(_text, line.number(line.size() < 4 ? 1 : i));
        _text += '\n';
    }

    /// Programs disagree on which way `Tr` runs, so `d` wins.
    void copyOpacity(const TextLines& line)
    {
        const double value = line.number(line[1] == "-halo" ? 2 : 1);
        _hasOpacity |= line.keyword() == "d";
        if (line.keyword() == "d" || !_hasOpacity) add("d", line.keyword() == "d" ? value : 1 - value);
    }

    void copyMap(const TextLines& line)
    {
        osg::Vec3d scale(1, 1, 1), offset, unused;
        bool clamps = false;
        std::size_t at = 1;
        while (line[at].starts_with('-') && at + 2 < line.size())
        {
            const std::string_view option = line[at++];
            clamps |= option == "-clamp" && line[at] == "on";
            osg::Vec3d& numbers = option == "-s" ? scale : option == "-o" ? offset : unused;
            if (!line.isNumber(at)) ++at;
            for (int i = 0; i < 3 && at + 1 < line.size() && line.isNumber(at); ++i) numbers[i] = line.number(at++);
        }
        const std::string image = line.from(at);
        if (image.empty()) return;
        _text += mapKeywords.at(line.keyword()) + (clamps ? " -clamp on " : " ") + image + '\n';
        _library.textureMatrices[{_name, image}] = osg::Matrix::scale(scale) * osg::Matrix::translate(offset);
    }

    MaterialLibrary& _library;
    std::string& _text;
    const Job& _job;
    std::string _name;
    bool _hasOpacity = false;
};
} // namespace

void MaterialLibrary::add(std::string bytes, const std::string& fileName, const Job& job)
{
    const std::string source = decodedText(std::move(bytes));
    MtlCopier copier(*this, job);
    for (TextLines line(source, job, TextLines::Wavefront, fileName); line.next();) copier.copy(line);
}
} // namespace osgPlugins::models
