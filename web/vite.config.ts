import { defineConfig } from 'vite';

export default defineConfig({
  base: './', // a static site may be under any path
  build: {
    outDir: '../src/cubeline/server/static',
    emptyOutDir: true,
    chunkSizeWarningLimit: 700, // three.js, which loads only when a game opens
    license: { fileName: 'licenses.txt' },
    rolldownOptions: {
      input: { index: 'index.html', 'service-worker': 'src/local/service-worker.ts' },
      output: {
        entryFileNames: ({ name }) =>
          name === 'service-worker' ? '[name].js' : 'assets/[name]-[hash].js',
      },
    },
  },
});
