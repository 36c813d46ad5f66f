#include "Subdivision.h"

#include "Numbering.h"

#include <algorithm>
#include <map>
#include <queue>
#include <unordered_map>

namespace osgUtil::mesh
{
namespace
{

/// Edges join places, not vertices, since the triangles on the two sides of a seam have vertices of their own.
class Subdivider
{
public:
    Subdivider(Mesh& mesh, const Positions& positions) : _mesh(mesh), _placeOf(numberPlaces(positions))
    {
        for (Index vertex : firstAppearances(_placeOf)) _places.push_back(positions[vertex]);
        for (Index part = 0; part < mesh.parts.size(); ++part)
            if (mesh.parts[part].mode == GL_TRIANGLES)
                for (Index start = 0; start < mesh.parts[part].indices.size(); start += 3) add({part, start});
    }

    void run(const GoOnHalving& goOn)
    {
        while (!_longest.empty() && goOn(float(_longest.top().first), _triangleCount))
        {
            const std::uint64_t edge = _longest.top().second;
            _longest.pop();
            halve(edge);
        }
    }

private:
    struct Triangle
    {
        Index part, start;
        bool operator==(const Triangle&) const = default;
    };

    Index* cornersOf(Triangle triangle) { return &_mesh.parts[triangle.part].indices[triangle.start]; }
    std::uint64_t edgeOf(Index a, Index b) const { return edgeKey(_placeOf[a], _placeOf[b]); }

    void link(Index a, Index b, Triangle triangle)
    {
        const auto [entry, isNew] = _users.try_emplace(edgeOf(a, b));
        entry->second.push_back(triangle);
        if (isNew) _longest.emplace((_places[_placeOf[a]] - _places[_placeOf[b]]).length(), entry->first);
    }

    void add(Triangle triangle)
    {
        ++_triangleCount;
        const Index* corners = cornersOf(triangle);
        for (int i = 0; i < 3; ++i)
            if (_placeOf[corners[i]] == _placeOf[corners[(i + 1) % 3]]) return;
        for (int i = 0; i < 3; ++i) link(corners[i], corners[(i + 1) % 3], triangle);
    }

    void halve(std::uint64_t edge)
    {
        _places.push_back((_places[Index(edge >> 32)] + _places[Index(edge)]) / 2);
        std::map<std::uint64_t, Index> middles;
        const auto users = _users.extract(edge);
        for (Triangle triangle : users.mapped())
        {
            const Index* corners = cornersOf(triangle);
            int side = 0;
            while (edgeOf(corners[side], corners[(side + 1) % 3]) != edge) ++side;
            const Index a = corners[side], b = corners[(side + 1) % 3];

            const auto [middle, isNew] = middles.try_emplace(edgeKey(a, b), Index(_placeOf.size()));
            if (isNew)
            {
                _mesh.added.push_back({{std::min(a, b), std::max(a, b)}, {0.5f, 0.5f}});
                _placeOf.push_back(Index(_places.size() - 1));
            }
            split(triangle, side, middle->second);
        }
    }

    /// Triangle (a, b, c) becomes (a, middle, c), and (middle, b, c) is added.
    void split(Triangle first, int side, Index middle)
    {
        Index* corners = cornersOf(first);
        const Index a = corners[side], b = corners[(side + 1) % 3], c = corners[(side + 2) % 3];
        std::array<Index, 3> other{corners[0], corners[1], corners[2]};
        other[side] = corners[(side + 1) % 3] = middle;

        Indices& indices = _mesh.parts[first.part].indices;
        const Triangle second{first.part, Index(indices.size())};
        indices.insert(indices.end(), other.begin(), other.end());

        std::erase(_users[edgeOf(b, c)], first);
        link(a, middle, first);
        link(middle, c, first);
        add(second);
    }

    Mesh& _mesh;
    Indices _placeOf;
    Positions _places;
    std::unordered_map<std::uint64_t, std::vector<Triangle>> _users;
    std::priority_queue<std::pair<double, std::uint64_t>> _longest;
    unsigned _triangleCount = 0;
};

} // namespace

void halveLongestEdges(Mesh& mesh, const Positions& positions, const GoOnHalving& goOn)
{
    Subdivider(mesh, positions).run(goOn);
}

} // namespace osgUtil::mesh
