#include "TextLines.h"
#include "Tidying.h"

#include "osgPlugins/assimp/reading/Companions.h"

#include <assimp/material.h>

#include <array>

namespace osgPlugins::models
{
namespace
{
/// What must be known before the first line is copied.
struct ObjSurvey
{
    std::vector<std::string> libraries;
    /// Of positions, texture coordinates and normals, which is their order in a corner.
    std::array<long, 3> counts{};
    bool hasColors = false;
};

int listOf(const std::string& keyword) { return keyword == "v" ? 0 : keyword == "vt" ? 1 : keyword == "vn" ? 2 : -1; }

ObjSurvey survey(std::string_view text, const Job& job)
{
    ObjSurvey found;
    for (TextLines line(text, job, TextLines::Wavefront); line.next();)
    {
        if (const int list = listOf(line.keyword()); list >= 0) ++found.counts[list];
        found.hasColors |= line.keyword() == "v" && line.size() >= 7;
        if (line.keyword() == "mtllib" && std::ranges::count(found.libraries, line.from(1)) == 0)
            found.libraries.push_back(line.from(1));
    }
    return found;
}

/// `names` is one name with spaces in it, or several.
void loadLibraries(const std::string& names, const Job& job, MaterialLibrary& materials)
{
    const auto load = [&](const std::string& name) {
        std::optional<std::string> bytes = readCompanion(name, job);
        if (bytes) materials.add(std::move(*bytes), name, job);
        return bytes.has_value();
    };
    if (load(names)) return;
    const std::vector<std::string> parts = osg::text::split(names);
    const auto loaded = std::size_t(std::ranges::count_if(parts, load));
    if (loaded < parts.size()) job.warn("the material library \"" + names + "\" was not found");
}

class ObjCopier
{
public:
    ObjCopier(const ObjSurvey& whole, const MaterialLibrary& materials, const Job& job)
        : _whole(whole), _materials(materials), _job(job)
    {
        _text = "# Assimp refuses very short files.\n";
        if (!materials.names.empty()) _text += std::string("mtllib ") + materialLibraryName + '\n';
    }

    void copy(const TextLines& line)
    {
        const std::string& keyword = line.keyword();
        if (const int list = listOf(keyword); list >= 0)
            copyVertex(line, list);
        else if (keyword == "f" || keyword == "l" || keyword == "p")
            copyElement(line);
        else if (keyword == "g")
            change(_group, line.from(1));
        else if (keyword == "o")
            change(_object, line.from(1));
        else if (keyword == "usemtl")
            change(_material, line.from(1));
        else if (keyword == "curv" || keyword == "surf")
            _job.warn("free-form curves and surfaces are left out");
    }

    std::string take() { return std::move(_text); }

private:
    void change(std::string& part, std::string name)
    {
        _startsPart |= part != name;
        part = std::move(name);
    }

    void copyVertex(const TextLines& line, int list)
    {
        ++_seen[list];
        _text += line.keyword();
        line.appendNumbers(_text, 1, list == 1 ? 1 : 3);
        if (list == 1) appendNumber(_text, line.size() > 2 ? line.number(2) : 0.0);
        if (list == 0 && line.size() >= 7)
            line.appendNumbers(_text, 4, 3);
        else if (list == 0 && _whole.hasColors)
            _text += " 1 1 1";
        _text += '\n';
    }

    /// Parts are named "group:object", as OpenSceneGraph names them.
    void startPart()
    {
        const std::string name = _group + (_group.empty() || _object.empty() ? "" : ":") + _object;
        const bool isKnown = _materials.names.contains(_material);
        if (!isKnown && !_material.empty() && !_materials.names.empty())
            _job.warn("the material \"" + _material + "\" is in none of the libraries");
        _text += "g " + (name.empty() ? unnamedGroup : name.substr(0, MAXLEN - 1)) + '\n';
        _text += "usemtl " + (isKnown ? _material : AI_DEFAULT_MATERIAL_NAME) + '\n';
        _startsPart = false;
    }

    void copyElement(const TextLines& line)
    {
        if (line.size() < (line.keyword() == "p" ? 2 : 3)) line.fail("the element has too few vertices");
        if (_startsPart) startPart();
        _text += line.keyword() == "f" && line.size() == 3 ? "l" : line.keyword();
        for (std::size_t i = 1; i < line.size(); ++i) copyCorner(line, line[i]);
        _text += '\n';
    }

    void copyCorner(const TextLines& line, std::string_view corner)
    {
        std::array<long, 3> indices{};
        std::string_view rest = corner;
        for (int list = 0; list < 3; ++list)
        {
            const std::string_view word = rest.substr(0, rest.find('/'));
            rest.remove_prefix(std::min(word.size() + 1, rest.size()));
            // Some programs number normals and texture coordinates that they do not write.
            if (list > 0 && (word.empty() || word == "0" || _whole.counts[list] == 0)) continue;
            const long index = osg::text::toNumber<long>(word).value_or(0);
            indices[list] = index < 0 ? _seen[list] + 1 + index : index;
            if (indices[list] < 1 || indices[list] > _whole.counts[list])
                line.fail('"' + std::string(corner.substr(0, 40)) + "\" refers to a vertex that the file lacks");
        }
        _text += ' ' + std::to_string(indices[0]);
        if (indices[1] || indices[2]) _text += '/';
        if (indices[1]) _text += std::to_string(indices[1]);
        if (indices[2]) _text += '/' + std::to_string(indices[2]);
    }

    const ObjSurvey& _whole;
    const MaterialLibrary& _materials;
    const Job& _job;
    std::string _text, _group, _object, _material;
    std::array<long, 3> _seen{};
    bool _startsPart = true;
};
} // namespace

std::string tidyObj(std::string bytes, const Job& job, MaterialLibrary& materials)
{
    const std::string text = decodedText(std::move(bytes));
    const ObjSurvey whole = survey(text, job);
    if (whole.counts[0] == 0) throw ModelError("the file has no vertices");
    for (const std::string& names : whole.libraries) loadLibraries(names, job, materials);

    ObjCopier copier(whole, materials, job);
    for (TextLines line(text, job, TextLines::Wavefront); line.next();) copier.copy(line);
    return copier.take();
}
} // namespace osgPlugins::models
