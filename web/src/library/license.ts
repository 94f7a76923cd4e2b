/** The notice that goes wherever icons of the library go. */
export const ICON_LICENSE = `Icons from https://game-icons.net, by Lorc, Delapouite and the site's other artists.

They are licensed under Creative Commons Attribution 3.0: https://creativecommons.org/licenses/by/3.0/
You may print, change, share and sell them. If you do, name their artists, for example on your game's box
or in its rules: "Icons by Lorc and Delapouite, from game-icons.net, CC BY 3.0".

The site names the artist on each icon's page. Find an icon there by its name.
`;
