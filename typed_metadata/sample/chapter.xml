<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0" xml:lang="en">
  <teiHeader>
    <fileDesc>
      <titleStmt>
        <title>Six Prints and Pictures</title>
      </titleStmt>
      <publicationStmt>
        <p>Written for Limner's sample and released under the MIT licence. The pictures are
          schematic drawings, not reproductions.</p>
      </publicationStmt>
      <sourceDesc>
        <p>Born digital. The text and the drawings were made by a language model.</p>
      </sourceDesc>
    </fileDesc>
  </teiHeader>
  <text>
    <body>
      <head>Six Prints and Pictures</head>
      <pb n="1"/>
      <div type="section" n="1">
        <head>Knight, Death and the Devil</head>
        <figure xml:id="knight-death-and-the-devil">
          <graphic url="pictures/knight-death-and-the-devil.svg"/>
          <head>Fig. 1. <persName>Albrecht Dürer</persName>, <title>Knight, Death and the Devil</title>,
            <date>1513</date>. <material>Engraving</material>.</head>
        </figure>
        <p>A knight in full armour rides a horse through a rocky gorge, with a lance on his shoulder
          (<ref target="#knight-death-and-the-devil">fig. 1</ref>). Beside him Death, crowned and
          wreathed in snakes, holds up an hourglass. The Devil follows on foot, with a pig's snout
          and a single tall horn. A dog runs below, a skull rests on a tree stump, and a castle
          stands on a distant hill. The rider's steady gaze is often taken as a symbol of faith and
          courage in the face of mortality.</p>
        <p>Dürer cut the design into a copper plate with a burin, building the shadows from fine
          cross-hatching. He had learned to handle metal from his father, a goldsmith in Nuremberg,
          and later travelled to Venice. The pose recalls Verrocchio's bronze monument to Bartolomeo
          Colleoni. The print ranks among the three <hi rend="italic">master engravings</hi> on
          which much of Dürer's fame rests.<note place="foot" n="1">The other two are <title>Saint
          Jerome in His Study</title> and <title>Melencolia I</title>, both of 1514.</note></p>
      </div>
      <div type="section" n="2">
        <head>The Three Trees</head>
        <figure xml:id="three-trees">
          <graphic url="pictures/three-trees.svg"/>
          <head>Fig. 2. <persName>Rembrandt van Rijn</persName>, <title>The Three Trees</title>,
            <date>1643</date>. <material>Etching, drypoint and engraving</material>.</head>
        </figure>
        <p>Three trees stand on a dark bank above a wide, flat landscape
          (<ref target="#three-trees">fig. 2</ref>). Rain slants from heavy clouds at the left, and
          the towers of a city line the horizon. A fisherman stands at the water's edge with a woman
          seated beside him, while cattle graze in the fields beyond. On the ridge a wagon rolls
          toward an artist who sits sketching. The passing storm suggests the power of nature over
          human life.</p>
        <pb n="2"/>
        <p>Rembrandt etched the copper plate and then deepened the shadows with drypoint and
          engraving. The son of a miller in Leiden, he had settled in Amsterdam in the early 1630s.
          His wife, Saskia, died in 1642. Views of the local countryside found ready buyers in the
          Dutch Republic. This is the largest and most celebrated of his landscape prints.</p>
      </div>
      <div type="section" n="3">
        <head>The Great Wave</head>
        <figure xml:id="great-wave">
          <graphic url="pictures/great-wave.svg"/>
          <head>Fig. 3. <persName>Katsushika Hokusai</persName>, <title>Under the Wave off Kanagawa</title>,
            <date>c. 1831</date>. <material>Colour woodblock print</material>.</head>
        </figure>
        <p>A huge wave rises from the sea and breaks into fingers of foam
          (<ref target="#great-wave">fig. 3</ref>). Three long boats lie in its path, their rowers
          crouched low. Far away, Mount Fuji appears under a cap of snow. The still mountain suggests
          permanence in a world of danger and change.</p>
        <p>The design was cut in several blocks of wood and printed by hand on paper, in Prussian
          blue and indigo. It was published in Edo in the series <title>Thirty-six Views of Mount
          Fuji</title>, at a time when such sheets were sold cheaply to townspeople. Hokusai was
          then about seventy and had been designing prints for half a century. In <title>Fine Wind,
          Clear Morning</title>, from the same series, a red slope rises over a forest instead. No
          other work of <hi rend="italic">ukiyo-e</hi> is so widely known.</p>
      </div>
      <pb n="3"/>
      <div type="section" n="4">
        <head>The Sleep of Reason Produces Monsters</head>
        <figure xml:id="sleep-of-reason">
          <graphic url="pictures/sleep-of-reason.svg"/>
          <head>Fig. 4. <persName>Francisco Goya</persName>, <title>The Sleep of Reason Produces Monsters</title>,
            <date>1799</date>. <material>Etching and aquatint</material>.</head>
        </figure>
        <p>A man sleeps at a desk, his head buried in his arms
          (<ref target="#sleep-of-reason">fig. 4</ref>). Owls crowd around his shoulders, and bats
          swarm out of the darkness behind them. A lynx lies on the floor with its eyes wide open.
          The creatures are usually understood as symbols of folly and ignorance. The image warns
          that imagination breeds nightmares once it is parted from reason.</p>
        <p>Goya drew the figures in etching and laid in the grainy night with aquatint. The print is
          number 43 of the eighty <title>Caprichos</title>, which went on sale in Madrid in 1799,
          while the Inquisition was still active in Spain. A grave illness had left him deaf some six
          years earlier. Henry Fuseli's oil painting <title>The Nightmare</title> also besets a
          sleeper with monsters, in that case a demon and a horse. Goya's sheet is widely regarded as
          a landmark on the way from the Enlightenment to Romanticism.</p>
      </div>
      <div type="section" n="5">
        <head>The Colosseum</head>
        <figure xml:id="colosseum">
          <graphic url="pictures/colosseum.svg"/>
          <head>Fig. 5. <persName>Giovanni Battista Piranesi</persName>, <title>View of the Colosseum</title>,
            <date>1776</date>. <material>Etching</material>.</head>
        </figure>
        <p>The view shows Rome from the air, with the Colosseum filling almost the whole sheet
          (<ref target="#colosseum">fig. 5</ref>). The outer wall of the amphitheatre stands high at
          the back, while in front the ruins lie open in rings of arches. A cross rises at the centre
          of the arena, surrounded by small shrines. Tiny figures walk below it. The broken shell
          suggests both the grandeur and the decay of empire.</p>
        <pb n="4"/>
        <p>Piranesi etched the copper deeply to obtain rich blacks, and constructed the perspective
          for a viewpoint that he could never have reached. He had trained as an architect in Venice
          before moving south in 1740. The print belongs to the <title>Vedute di Roma</title>, which
          travellers on the Grand Tour bought as souvenirs. An earlier plate in the series, by
          contrast, looks up at the building from the ground. These views shaped the European idea of
          antiquity for generations.</p>
      </div>
      <div type="section" n="6">
        <head>The Letter</head>
        <figure xml:id="letter">
          <graphic url="pictures/letter.svg"/>
          <head>Fig. 6. <persName>Mary Cassatt</persName>, <title>The Letter</title>,
            <date>1890–91</date>. <material>Colour drypoint and aquatint</material>.</head>
        </figure>
        <p>A woman sits at a desk and seals an envelope with her lips
          (<ref target="#letter">fig. 6</ref>). A letter lies on the blue writing surface before her.
          She wears a patterned blue dress, and sprays of leaves cover the wallpaper behind her. Her
          lowered eyes suggest privacy and concentration.</p>
        <p>Cassatt drew the outlines in drypoint and added the colour in aquatint, printing from
          three copper plates. Born in Pennsylvania, she settled in Paris, where Degas invited her
          to exhibit with the Impressionists. The flat patterns recall the woodcuts of Utamaro, which
          she saw at an exhibition of Japanese prints in 1890. The set of ten to which
          <title>The Letter</title> belongs is counted among the finest achievements of colour
          printmaking.</p>
      </div>
    </body>
  </text>
</TEI>
